"""Algorithm 1 with its nouns."""

from sentidb.models.methods.pmi.algorithm import Pmi


class Rmi(Pmi):
    with_nouns = True


ALGORITHM = Rmi
