"""Looking after the database."""

from sentidb.api.base import Verbs


class AdminVerbs(Verbs):
    pass
