"""The parts that a term can play in an opinion, as bits."""

from itertools import count

_bits = (1 << place for place in count())

# By its tag or its spelling.
NOUN = next(_bits)
NAME = next(_bits)
ADJECTIVE = next(_bits)
ADVERB = next(_bits)
VERB = next(_bits)
AUXILIARY = next(_bits)
PREPOSITION = next(_bits)
NOMINAL_PRONOUN = next(_bits)
NUMBER = next(_bits)
CAPITAL = next(_bits)
MARK = next(_bits)
COMMA = next(_bits)
HYPHEN = next(_bits)
QUESTION = next(_bits)
OPENS_ASIDE = next(_bits)
CLOSES_ASIDE = next(_bits)

# By the language's own lists.
NEGATOR = next(_bits)
COPULA = next(_bits)
VAGUE = next(_bits)  # names nothing that is reviewed
RATING = next(_bits)  # after a number, it counts a rating

# By the phrasebook.
DEGREE = next(_bits)
COMPOUND = next(_bits)  # holds both a judgement and its target: "Akkuproblem"
ACTIVITY = next(_bits)  # implies an aspect: "delivered"

# By the list of this name in the phrasebook, which says what each is for.
LISTED: dict[str, int] = {}


def _listed(name: str) -> int:
    return LISTED.setdefault(name, next(_bits))


ABOUT = _listed("about")
ARTICLE = _listed("article")
ASKS = _listed("asks")
ATTRIBUTE = _listed("attribute")
CLASSIFYING = _listed("classifying")
CONCERNING = _listed("concerning")
CONTRAST = _listed("contrast")
EXPLAINS = _listed("explains")
HAS = _listed("has")
HEDGING = _listed("hedging")
INFINITIVE = _listed("infinitive")
JOINS = _listed("joins")
LIKEWISE = _listed("likewise")
OWNER = _listed("owner")
PARTICIPLE = _listed("participle")
PLURAL = _listed("plural")
PRONOUN = _listed("pronoun")
QUANTITY = _listed("quantity")
RELATIVE = _listed("relative")
SPEAKER = _listed("speaker")
UNMISSED = _listed("unmissed")
