"""Adds up the polarities of a text's opinions."""

import numpy as np

from sentidb.languages import LANGUAGES
from sentidb.models import phrases
from sentidb.models.algorithm import Algorithm, Decisions, Fit, Weights, by_margin
from sentidb.models.arrays import owners
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples

# People who are displeased still find things to praise, more often than the reverse.
_CRITICISM = 1.2
# The verdict stands in the headline and at the end.
_FIRST_SENTENCE, _LAST_SENTENCE = 3.5, 1.5


class Opinions(Algorithm):
    def fit(self, examples: Examples) -> Fit:
        return Fit({}, self.likeliest_first(LANGUAGES))

    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        said = documents.opinions
        assert said is not None
        sentence = owners(said.bounds)
        owner = owners(documents.bounds)[sentence]
        is_first, is_last = sentence == documents.bounds[owner], sentence == documents.bounds[owner + 1] - 1
        place = np.select([is_first, is_last], [_FIRST_SENTENCE, _LAST_SENTENCE], 1.0)
        amounts = said.polarity * np.where(said.polarity < 0, _CRITICISM, 1) * place
        decisions = by_margin(np.bincount(owner, amounts, len(documents)))
        if not explain:
            return decisions
        first, last = documents.starts[sentence] + (said.first, said.last)
        marks = phrases.around(documents, documents.negated, last, first, last)
        return decisions._replace(credit=np.bincount(last, amounts, len(documents.term)), phrase=marks)


ALGORITHM = Opinions
