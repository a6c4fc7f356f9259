"""A model's labels for unrated reviews."""

from pathlib import Path

from sentidb.api.base import Verbs
from sentidb.encoders.journal import journal
from sentidb.errors import SentidbError
from sentidb.progress import Progress, quietly
from sentidb.rows import Row
from sentidb.store.corpora import find_corpus
from sentidb.store.database import Connection


class LabelVerbs(Verbs):
    def label(
        self,
        corpus: str,
        method: str | None = None,
        *,
        using: str | None = None,
        remove: bool = False,
        progress: Progress = quietly,
    ) -> Row:
        """Give the reviews that have no label a model's, now and in later loads. `remove` takes all of them away.

        The model is the one that `classify` would take for this corpus, or for the corpus `using`.
        """
        from sentidb.ingest.writing import sole_writer, tidy
        from sentidb.models import catalogue, labelling
        from sentidb.models.algorithm import Job

        if remove and (method or using):
            raise SentidbError("--remove takes neither --method nor --using.")
        with sole_writer(self.database, corpus, progress) as connection:
            job = Job(connection, find_corpus(connection, corpus), progress=progress)
            if remove:
                result: Row = {"removed": labelling.remove(job)}
            else:
                owner = Job(connection, find_corpus(connection, using or corpus))
                model = catalogue.find_model(owner, method, None, None)
                if using and not method and model.model_id is None:
                    raise catalogue.no_model(owner.database[1])
                labelling.choose(job, model.name, catalogue.load(owner, model))
                label_new_reviews(connection, self.home, corpus, progress)
                result = {"model": model.name, "using": using} | labelling.summary(job)
            tidy(connection, result["removed" if remove else "labelled"])
        return {"corpus": corpus} | result


def label_new_reviews(connection: Connection, home: Path, corpus: str, progress: Progress) -> None:
    """If `label` was run on the corpus. The connection must hold its writing lock."""
    query = "select from sentidb_store.labellers join sentidb_store.corpora using (corpus_id) where name = %s"
    if connection.execute(query, [corpus]).rowcount:
        from sentidb.models import labelling
        from sentidb.models.algorithm import Job

        with journal(home, "label", corpus) as path:
            labelling.catch_up(Job(connection, find_corpus(connection, corpus), journal=path, progress=progress))
