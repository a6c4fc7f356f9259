"""Searching the index of sentences."""

from sentidb.api.base import Verbs


class SearchVerbs(Verbs):
    pass
