"""Text to a query. Whoosh's own parser guesses at mistakes, and crashes on some."""

import re

from sentidb.errors import SentidbError
from sentidb.index.queries.query import And, AnyOf, Not, Or, Phrase, Query, Text, Word, words_of
from sentidb.index.queries.terms import FIELDS, field_query, phrase

MOST_CHARACTERS = 2000
MOST_WORDS = 200
MOST_DEPTH = 20
MOST_DISTANCE = 50
NEAR = 4

_TOKEN = re.compile(
    r"""
    (?P<minus>-(?=[^\W\d_]|["(]))
    | (?P<operator>[()] | (?:AND|OR|NOT|NEAR(?:/(?P<near>[^\s()"]*))?)(?![^\s()"]))
    | (?:(?P<field>[A-Za-z]{2,}):(?![/)(]))?
      (?: "(?P<quoted>(?:[^"\\]|\\.)*)"(?:~(?P<within>[^\s()"]*))? | (?P<bare>[^\s()"]+) )
    | (?P<stray>\S)
    """,
    re.VERBOSE | re.DOTALL,
)
_QUOTES = {ord(mark): '"' for mark in "“”„"}


def parse(text: str) -> Query:
    if len(text) > MOST_CHARACTERS:
        raise SentidbError(f"A query may have {MOST_CHARACTERS:,} characters, and this has {len(text):,}.")
    if re.search("[\0\ud800-\udfff]", text):
        raise SentidbError("The query holds a character that is not text.")
    query = _Parser(text if '"' in text else text.translate(_QUOTES)).whole()
    if len(set(words_of(query))) > MOST_WORDS:
        raise SentidbError(f"A query may have {MOST_WORDS} different words.")
    return query


class _Parser:
    """From the loosest to the tightest: OR, AND, NOT, NEAR."""

    def __init__(self, text: str) -> None:
        self._rest = list(_TOKEN.finditer(text))[::-1]
        self._depth = 0

    def whole(self) -> Query:
        if not self._rest:
            raise SentidbError('The query is empty. Try a word, such as dirty, or a phrase, such as "front desk".')
        query = self._any()
        if self._rest:
            raise _unreadable('a ")" has no "("')
        return query

    def _next_operator(self) -> str:
        """Empty before a word, and "end" after the last."""
        if not self._rest:
            return "end"
        token = self._rest[-1]
        return "NOT" if token["minus"] else (token["operator"] or "").partition("/")[0]

    def _take(self, operator: str) -> re.Match[str] | None:
        return self._rest.pop() if self._next_operator() == operator else None

    def _any(self) -> Query:
        parts = [self._all()]
        while self._take("OR"):
            parts.append(self._all())
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def _all(self) -> Query:
        parts = [self._negated()]
        while self._next_operator() not in ("OR", ")", "end"):
            self._take("AND")
            parts.append(self._negated())
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _negated(self) -> Query:
        negated = False
        while self._take("NOT"):
            negated = not negated
        part = self._near()
        return Not(part) if negated else part

    def _near(self) -> Query:
        first = self._operand()
        if not (near := self._take("NEAR")):
            return first
        within = NEAR if near["near"] is None else _distance(near["near"])
        one, other = _placed(first), _placed(self._operand())
        if self._next_operator() == "NEAR":
            raise _unreadable("NEAR joins two things only; join several NEARs with AND")
        return AnyOf((Phrase((one, other), within), Phrase((other, one), within)))

    def _operand(self) -> Query:
        if self._take("("):
            self._depth += 1
            if self._depth > MOST_DEPTH:
                raise SentidbError(f"A query may have brackets {MOST_DEPTH} deep.")
            query = self._any()
            if not self._take(")"):
                raise _unreadable('a "(" is not closed')
            self._depth -= 1
            return query
        if operator := self._next_operator():
            raise _unreadable("a word is missing " + ("at the end" if operator == "end" else f'before "{operator}"'))
        return _term(self._rest.pop())


def _term(token: re.Match[str]) -> Query:
    if token["stray"]:
        raise _unreadable("a quotation mark is not closed")
    field = (token["field"] or "").lower()
    value = token["bare"] or re.sub(r'\\(["\\])', r"\1", token["quoted"])
    if not field and value.lower().endswith(":") and value.lower()[:-1] in FIELDS:
        raise _unreadable(f'"{value}" needs a word or a quoted text right after it')
    if not value.strip():
        raise _unreadable("there is nothing between two quotation marks")
    if token["bare"] and field != "item" and re.search(r"\w~\d*$", value):
        raise _unreadable('~ goes after a phrase, as in "small bathroom"~3')
    within = 1 if token["within"] is None else _distance(token["within"])
    return field_query(field, value, within) if field else phrase(value, None, within)


def _placed(query: Query) -> Text:
    """One side of NEAR."""
    match query:
        case Word():
            return query
        case Phrase(parts, within=1):
            return Phrase(tuple(map(_placed, parts)))
        case Or(parts) | AnyOf(parts):
            return AnyOf(tuple(map(_placed, parts)))
        case _:
            raise _unreadable("NEAR joins words, exact phrases, or such alternatives as (small OR tiny)")


def _distance(digits: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", digits) or not 1 <= int(digits) <= MOST_DISTANCE:
        raise _unreadable(f'a distance must be from 1 to {MOST_DISTANCE}, as in NEAR/3 or "small bathroom"~3')
    return int(digits)


def _unreadable(reason: str) -> SentidbError:
    return SentidbError(f"Cannot read the query: {reason}.")
