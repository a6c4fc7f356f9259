"""Training, evaluating and applying classifiers."""

from sentidb.api.base import Verbs


class ModelVerbs(Verbs):
    pass
