"""Lexicons and their schedules."""

from sentidb.api.base import Verbs


class LexiconVerbs(Verbs):
    pass
