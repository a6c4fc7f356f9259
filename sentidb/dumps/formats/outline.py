"""The outline of a JSON or XML document, and the places in it that hold the reviews.

A place is a path of keys. Lists do not count, so one review, a list of them and a list of pages lie at the same place.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sentidb.dumps import limits
from sentidb.dumps.columns.names import NO_REVIEW, REVIEW_LIST, rank, squash
from sentidb.dumps.rows import TOO_DEEP
from sentidb.dumps.values.cells import main_kind
from sentidb.errors import SentidbError

Event = tuple[int, str, Any]  # a line, and an event and value as ijson gives them

ANY_KEY = "*"
_KEYS = 200
_SAMPLES = 20
_VARYING = re.compile(r"[\d/]")
_POINTS = {"rating": 1, "label": 1, "date": 1, "author": 1, "title": 0.5, "id": 0.5}


class Place:
    def __init__(self, key: str = "", parent: "Place | None" = None) -> None:
        self.key, self.parent = key, parent
        self.children: dict[str, Place] = {}
        self.objects = self.scalars = 0
        self.repeats = False  # within its parent
        self.samples: list[str] = []
        self.last_parent = -1

    def child(self, key: str) -> "Place":
        return self.children.get(key) or self.children[ANY_KEY]

    def lineage(self) -> list["Place"]:
        """Itself, and then those above it."""
        return [self, *self.parent.lineage()] if self.parent else [self]

    def below(self) -> Iterator["Place"]:
        for child in self.children.values():
            yield child
            yield from child.below()

    @property
    def words(self) -> float:
        """The mean number of words in its strings."""
        if not self.samples or main_kind(self.samples) != "words":
            return 0
        return sum(len(text.split()) for text in self.samples) / len(self.samples)

    @property
    def is_named_reviews(self) -> bool:
        """Whether it repeats, and it or a wrapper around it is called "reviews"."""
        for place in self.lineage() if self.repeats else ():
            if place.repeats and place is not self:
                break
            if REVIEW_LIST.fullmatch(squash(place.key)):
                return True
        return False

    def fields(self, above: str = "", depth: int = 3) -> Iterator[tuple[str, "Place"]]:
        """Those of which it has one value, or a list of strings, by their dotted names."""
        for key, child in self.children.items():
            if child.scalars and key != ANY_KEY:
                yield above + key, child
            if child.objects and not child.repeats and depth > 1:
                yield from child.fields(f"{above}{key}.", depth - 1)


def outline(name: str, events: Iterable[Event], keys_vary: bool) -> Place:
    """With `keys_vary`, keys such as ids and addresses share one place."""
    place = root = Place()
    opened: list[tuple[Place, int]] = []  # each open object or list, with a number of its own
    for number, (line, event, value) in enumerate(events):
        if event == "map_key":
            parent, instance = opened[-1]
            if (found := parent.children.get(value)) is None:
                key = ANY_KEY if len(parent.children) >= _KEYS or (keys_vary and _VARYING.search(value)) else value
                found = parent.children.get(key) or parent.children.setdefault(key, Place(key, parent))
            place = found
            place.repeats |= place.last_parent == instance
            place.last_parent = instance
        elif event == "start_map" or event == "start_array":
            place.objects += event == "start_map"
            place.repeats |= event == "start_array"
            opened.append((place, number))
            if len(opened) > limits.NESTING:
                raise SentidbError(f"{name}, line {line}: {TOO_DEEP}.")
        elif event == "end_map" or event == "end_array":
            place = opened.pop()[0]
        elif value is not None:
            place.scalars += 1
            if len(place.samples) < _SAMPLES and event == "string" and value.strip():
                place.samples.append(value[:1000])
    root.repeats |= root.objects > 1
    return root


def places_of_reviews(root: Place) -> set[Place]:
    """The place that is the most like reviews, and those of its shape beside it, such as "test" beside "train"."""
    scored = [(score, place) for place in _candidates(root) if (score := _score(place))]
    if not scored:
        lists = [place for place in (root, *root.below()) if place.objects and place.repeats]
        return {lists[0] if lists else root}
    best = max(scored, key=lambda pair: pair[0])[1]
    # What stands once in each entry of a list, as "properties" or "node" does, is a part of that entry.
    best = next((place for place in best.lineage() if place.repeats), best)
    depth, keys = len(best.lineage()), best.children.keys()
    return {best} | {
        place
        for place in root.below()
        if len(place.lineage()) == depth
        and len(keys & place.children.keys()) * 2 >= len(keys | place.children.keys()) > 0
        and not NO_REVIEW.match(squash(place.key))
    }


def _candidates(place: Place) -> Iterator[Place]:
    yield place
    # Within a review there are comments and replies, but no further reviews.
    is_review = place.repeats and _has_named_text(place)
    for child in place.children.values():
        yield from (each for each in _candidates(child) if each.is_named_reviews or not is_review)


def _has_named_text(place: Place) -> bool:
    """A "message" beside a list of results is the server's."""
    return any(
        (rank(name, "text") in (0, 1, 2) or rank(name, "liked") is not None) and name != "message" and field.words
        for name, field in place.fields()
    )


def _score(place: Place) -> tuple[float, bool, int] | None:
    """None if it has no prose."""
    if not place.objects:
        return (5, True, 0) if _is_list_of_texts(place) else None
    fields = dict(place.fields())
    named = _has_named_text(place)
    own = named or any(field.words >= 2.5 or (field.words and name == "message") for name, field in fields.items())
    if not (own or (place.repeats and any(inner.words >= 2.5 for inner in place.below()))):
        return None
    points = sum(worth for role, worth in _POINTS.items() if any(rank(name, role) is not None for name in fields))
    points += 1 + named + place.is_named_reviews * (2 + own) + place.repeats / 4
    return points - bool(NO_REVIEW.match(squash(place.key))), named, len(place.lineage())


def _is_list_of_texts(place: Place) -> bool:
    """Not so one of several columns, or the paragraphs of a "review"."""
    parent = place.parent
    if not (parent and place.repeats and place.words and re.search("(s|en)$", place.key.lower())):
        return False
    columns = [child for child in parent.children.values() if child.repeats and child.scalars == place.scalars]
    return place.is_named_reviews and (parent.repeats or len(columns) == 1)
