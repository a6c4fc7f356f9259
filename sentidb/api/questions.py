"""An analyst's questions: words, slices, trends and aspects."""

from sentidb.api.base import Verbs


class QuestionVerbs(Verbs):
    pass
