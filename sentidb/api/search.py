"""Keeping the index of sentences."""

from sentidb.api.base import Verbs
from sentidb.progress import Progress, quietly
from sentidb.rows import Rows


class SearchVerbs(Verbs):
    def reindex(self, corpus: str | None = None, *, progress: Progress = quietly) -> Rows:
        """Build the index of a corpus, or of each, afresh from PostgreSQL. The old files are never opened."""
        from sentidb.index.updating import update_index

        listed = self._select("select name from sentidb_store.corpora order by name")
        built = []
        for name in [row["name"] for row in listed] if corpus is None else [corpus]:
            sentences = update_index(self.database, self._corpus(name), progress=progress, rebuild=True)
            built.append({"corpus": name, "sentences": sentences})
        return Rows(built, ["corpus", "sentences"])
