"""Deleting reviews, and what was learned from them."""

from collections.abc import Sequence
from datetime import date

from sentidb.api.models import ModelVerbs
from sentidb.errors import SentidbError
from sentidb.progress import Progress, quietly
from sentidb.rows import Row
from sentidb.store.corpora import find_corpus


class DeletingVerbs(ModelVerbs):
    def delete(
        self,
        corpus: str,
        *,
        review_ids: Sequence[int] | None = None,
        external_ids: Sequence[str] | None = None,
        item: str | None = None,
        author: str | None = None,
        before: date | None = None,
        everything: bool = False,
        progress: Progress = quietly,
    ) -> Row:
        """Delete the reviews that meet all conditions given, or with `everything` the corpus itself.

        The result lists the kept `lexicon_versions` and `models` that learned from deleted reviews.
        """
        from sentidb.index.updating import purge_index, remove_index
        from sentidb.ingest.deleting.erasure import Selection, erase_corpus, erase_reviews
        from sentidb.ingest.deleting.learned import learned_from_deleted
        from sentidb.ingest.writing import sole_writer

        conditions = (
            review_ids,
            [external_ids] if isinstance(external_ids, str) else external_ids,
            item,
            author,
            before,
        )
        if everything == any(condition is not None for condition in conditions):
            raise SentidbError(
                "Say what to delete: reviews by --review, --external-id, --item, --author or --before, "
                "or else the whole corpus with --all."
            )
        with sole_writer(self.database, corpus, progress, erasing=True) as connection:
            found = find_corpus(connection, corpus)
            progress("Deleting", 0, None)
            if everything:
                deleted = erase_corpus(connection, found.corpus_id)
                remove_index(self.database, found.uuid)
            else:
                deleted = erase_reviews(connection, found.corpus_id, Selection(*conditions))
                purge_index(self.database, found, progress)
            versions, models, _ = learned_from_deleted(connection, found.corpus_id)
        return {"corpus": corpus, "deleted": deleted, "lexicon_versions": versions, "models": models}

    def relearn(self, corpus: str, *, progress: Progress = quietly) -> Row:
        """Replace the lexicon versions and models that learned from deleted reviews. The result lists the old ones."""
        from sentidb.ingest.deleting.learned import forget, learned_from_deleted
        from sentidb.ingest.writing import sole_writer

        found = self._corpus(corpus)
        with self.database.connection() as connection:
            learned = learned_from_deleted(connection, found.corpus_id)
        version = None
        if learned.lexicon_versions:
            progress("Recomputing the lexicon", 0, None)
            version = self.lexicon.recompute(corpus)["version"]
            if any(
                kept["in_use"] and kept["version"] in learned.lexicon_versions for kept in self.lexicon.list(corpus)
            ):
                self.lexicon.use(corpus, "latest")
        if learned.models:
            progress("Training", 0, None)
            self.retrain(corpus)
        with sole_writer(self.database, corpus, progress, erasing=True) as connection:
            forget(connection, found.corpus_id, learned, version)
        return {"corpus": corpus, "lexicon_versions": learned.lexicon_versions, "models": learned.models}
