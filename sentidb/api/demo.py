"""The demonstration: the main job on the bundled sample."""

from sentidb import demo
from sentidb.api.models import ModelVerbs
from sentidb.api.questions import QuestionVerbs
from sentidb.api.reviews import ReviewVerbs
from sentidb.errors import SentidbError
from sentidb.rows import Row, Rows

SHOWN = 4


class DemoVerbs(ReviewVerbs, QuestionVerbs, ModelVerbs):
    def demo(self) -> Row:
        """Load the model-written sample as the corpus "demo", learn a lexicon and a model, and give some findings."""
        if self._select(
            "select from sentidb.reviews where corpus = %s and not metadata @> %s limit 1",
            [demo.CORPUS, '{"origin": "model-written"}'],
        ):
            raise SentidbError(f'The corpus "{demo.CORPUS}" holds reviews of your own. Use another SENTIDB_HOME.')
        loaded = self.ingest(demo.REVIEWS, demo.CORPUS)
        self.lexicon.recompute(demo.CORPUS)
        if not self.models(demo.CORPUS):
            self.train(demo.CORPUS)
        drivers = self.drivers(demo.CORPUS, count=SHOWN)
        words = self.words(demo.CORPUS, count=SHOWN)
        flips = self.flips(demo.CORPUS)
        lexicon = self.lexicon.show(demo.CORPUS, top=SHOWN)
        return {
            "reviews": loaded["rows_read"],
            "drivers": _only(drivers, "aspect", "complaints", "stars_lost", "stars_lost_low", "stars_lost_high"),
            "emerging": self.emerging(demo.CORPUS, each_item=True),
            "words": _only(words, "language", "lemma", "pos", "log_odds_z", "pmi_positive", "delta_tfidf"),
            "flips": _only(flips, "language", "adjective", "positive_with", "negative_with"),
            "lexicon": _only(lexicon, "language", "lemma", "pos", "polarity"),
        }


def _only(rows: Rows, *columns: str) -> Rows:
    return Rows(({name: row[name] for name in columns} for row in rows), columns)
