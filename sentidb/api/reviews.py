"""Loading and removing reviews."""

from sentidb.api.base import Verbs


class ReviewVerbs(Verbs):
    pass
