"""Finds noun phrases, and pairs each adjective with the noun that it describes."""

import numpy as np
from numpy.typing import NDArray

from sentidb.languages.language import Grammar
from sentidb.text.outline import Outline, as_rows, covered, pattern


def heads(grammar: Grammar, outline: Outline) -> NDArray[np.int32]:
    """By place, the head of the noun phrase, or -1. What stands before a head becomes "a" or "m" in the outline."""
    for expression, change in grammar.rewrites:
        places, _ = covered(outline.spans(expression))
        outline.put(places[outline.letters[places] == ord(change[0])], change[1])
    phrases = outline.spans(grammar.noun_phrase)
    places, phrase = covered(phrases)
    head = np.full(len(outline.letters), -1, dtype=np.int32)
    head[places] = phrases[phrase, 1] - 1
    modifiers, is_adjective = places[head[places] != places], outline.has("Aaj")
    outline.put(is_adjective, "A")
    outline.put(modifiers, "m")
    outline.put(modifiers[is_adjective[modifiers]], "a")
    return head


def nouns(grammar: Grammar, outline: Outline, head: NDArray[np.int32]) -> NDArray[np.int32]:
    """By place, the common noun that an adjective stands before or is said of, or -1."""
    noun = np.where(outline.has("a"), head, np.int32(-1))
    is_free = outline.has("A")
    text, place = outline.excerpt(is_free)
    for expression in grammar.predicates:
        matches = pattern(expression).finditer(text)
        found = as_rows(((*match.span("adjectives"), match.start("noun")) for match in matches), 3)
        in_text, match = covered(found)
        places = place[in_text]
        wanted = is_free[places]
        noun[places[wanted]] = place[found[match[wanted], 2]]
        is_free[places] = False
    noun[~outline.has("N")[noun]] = -1
    return noun
