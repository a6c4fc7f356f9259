"""The first key of each kind of advisory lock. The second is the id of what is locked."""

from enum import IntEnum

_BASE = 0x53_4E_54_00  # "SNT", to keep clear of other programs in a shared database


class Lock(IntEnum):
    SCHEMA = _BASE
    CORPUS_WRITER = _BASE + 1
    LEXICON = _BASE + 2
    SCHEDULE = _BASE + 3
    MODEL = _BASE + 4
    VOCABULARY = _BASE + 5  # shared by those who add words, and held alone by an erasure
    NEW_IDS = _BASE + 6  # of one table of the vocabulary
