"""Noun phrases: where they begin, what leads to them, which are joined, and what a pronoun stands for."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.places import Places, first_of, only
from sentidb.text.arrays import Mask, Numbers, following, previous

# A longer run of nouns is a list without commas.
LONGEST_NAME = 3
# A verb and a comma may part a noun from its relative pronoun.
_RELATIVE_REACH = 3


class Phrases:
    """A phrase is known by the place of its head. Words that judge ("battery problem") are no part of one."""

    def __init__(self, tokens: Places, judges: Mask, splits_compounds: bool) -> None:
        """Where compounds are one word, the analyser joins no nouns. Writers split them anyway: "Akku Laufzeit"."""
        self._tokens = t = tokens
        # Taggers take the subject of "parking is dear" for a verb.
        is_gerund = t.has(r.PARTICIPLE) & t.opens_clause & following(t.has(r.COPULA))
        is_noun = (t.has(r.NOUN) | is_gerund) & ~judges & ~t.has(r.DEGREE | r.NEGATOR)
        joined = previous(t.head == following(t.head)) & (t.head >= 0)
        if splits_compounds:
            joined |= previous(is_noun) & is_noun
        joined &= ~t.opens_clause
        self.is_head = is_noun & ~following(is_noun & joined)
        in_name = is_noun | t.has(r.CLASSIFYING)
        self.first = np.maximum(t.last(~(joined & previous(in_name))), t.places - LONGEST_NAME + 1)
        self.first = np.where(is_noun | judges & t.has(r.NOUN), self.first, t.places)
        self.first[-1] = -1
        is_vague = t.has(r.VAGUE) & (self.first == t.places) | t.has(r.RATING) & previous(t.has(r.NUMBER | r.RATING))
        self.is_named = self.is_head & ~is_vague

        # What stands before a phrase and its articles: a preposition, a verb, "and".
        opening = self._opening = t.last(~joined)
        self.is_light = t.has(r.ARTICLE | r.DEGREE | r.HYPHEN | r.NUMBER)
        self.last_solid, self.next_solid = t.last(~self.is_light), t.next(~self.is_light)
        self.lead = t.before(self.last_solid, opening, t.clause)
        # Its first word says whether a phrase is an owner: "of the hotel", "des Hotels".
        is_owner = t.has(r.OWNER, self.lead) & t.has(r.NOUN, self.lead - 1)
        is_owner |= t.has(r.OWNER, self.lead + 1) & t.has(r.NOUN, self.lead)
        self.owned = self.is_head & is_owner
        # "Most of the staff" is no more than a subject, and "the area surrounding the resort" is about the area.
        is_part = t.has(r.OWNER, self.lead) & t.has(r.QUANTITY, self.lead - 1)
        is_in_aside = t.has(r.PARTICIPLE, self.lead) & self.is_named[self.lead - 1]
        self.is_oblique = t.has(r.PREPOSITION, self.lead) & ~is_part | self.owned | is_in_aside

        is_pronoun = t.has(r.NOMINAL_PRONOUN | r.PRONOUN) & ~t.has(r.ARTICLE) | t.has(r.PRONOUN) & t.opens_clause
        is_pronoun |= t.has(r.ARTICLE) & following(t.has(r.VERB | r.AUXILIARY) & (t.head < 0)) & ~t.has(r.VERB)
        is_pronoun |= t.has(r.RELATIVE) & t.opens_clause & following(t.head < 0)
        is_nominal = self.is_head | is_pronoun & ~judges
        is_actor = is_nominal & ~self.is_oblique
        self.last_actor, self.next_actor = t.last(is_actor), t.next(is_actor)
        is_aside = t.last(t.has(r.OPENS_ASIDE)) > t.last(t.has(r.CLOSES_ASIDE) | t.opens_sentence)
        is_aside |= t.in_clause(
            t.has(r.RELATIVE) & is_pronoun & (t.places - t.clause_first <= t.has(r.PREPOSITION, t.clause_first))
        )
        self._last_main_actor = t.last(is_actor & ~is_aside)
        self.next_named_actor = t.next(is_actor & self.is_named)
        self.last_head, self.next_head = t.last(self.is_head), t.next(self.is_head)
        self.last_named, self.next_named = t.last(self.is_named), t.next(self.is_named)
        self.next_nominal = t.next(is_nominal)
        self.next_copula = t.next(t.has(r.COPULA))
        is_verb = t.has(r.VERB | r.AUXILIARY) & (t.head < 0)
        self.next_verb = t.next(is_verb & ~previous(t.has(r.AUXILIARY | r.INFINITIVE | r.NEGATOR)))
        self.has_verb, self.has_complement = t.in_clause(is_verb), t.in_clause(t.has(r.COPULA | r.HAS))
        self.is_activity = t.has(r.ACTIVITY) & (t.head < 0) & (t.has(r.VERB) | ~judges)
        self.is_plain_activity = self.is_activity & ~judges & ~t.has(r.COPULA)
        self._has_judgement = t.in_clause(judges | t.has(r.ADJECTIVE) & (t.head < 0))

        self._names = only(self.is_named, t.places)
        # "The manager Melisa" is the manager.
        names = np.flatnonzero(self.is_named & t.has(r.NAME))
        before = t.before(t.places, opening[names], t.clause)
        self._names[names] = np.where(self.is_named[before] & ~t.has(r.NAME, before), before, names)
        unnamed = np.flatnonzero(is_nominal & ~self.is_named & ~t.has(r.SPEAKER))
        self._names[unnamed] = self._stood_for(unnamed)

    def named(self, places: Numbers) -> Numbers:
        """The phrase that names what stands at each place: "food" for "kind of food", a noun for its pronoun."""
        return self._names[places]

    def _stood_for(self, places: Numbers) -> Numbers:
        t = self._tokens
        owner = t.after(self.next_head, places, t.clause)
        owner = only(self.is_head[places] & self.owned[owner] & self.is_named[owner], owner)
        return first_of(owner, self._antecedent(places))

    def topic_before(self, places: Numbers, within: Numbers) -> Numbers:
        """What the clause before each place is about: its subject, else its object, else the sentence's subject."""
        t = self._tokens
        earlier = t.before(self._last_main_actor, t.clause_first[places], within)
        subject = only(earlier >= 0, self.next_actor[t.clause_first[earlier]])
        mentioned = self.last_named[t.clause_last[subject]]
        opening = self.next_named_actor[t.sentence_first[earlier]]
        return first_of(
            only(self.is_named[subject], subject),
            only(self.is_named[earlier], earlier),
            only((earlier >= 0) & (opening < earlier), opening),
            only(t.has(r.SPEAKER, subject) & (t.clause[mentioned] == t.clause[subject]), mentioned),
            subject,
        )

    def _antecedent(self, places: Numbers) -> Numbers:
        t = self._tokens
        # "a room which was ...": the noun just before.
        noun = t.before(self.last_head, places, t.sentence)
        is_relative = (places - noun <= 1 + _RELATIVE_REACH * t.has(r.COMMA, places - 1)) & t.has(r.RELATIVE, places)
        found = np.where(is_relative, noun, self.topic_before(places, t.passage))
        # Into the sentence before, only where that offers no choice.
        is_sole = self.next_named_actor[t.sentence_first[found]] == found
        is_sole &= t.after(self.next_named_actor, found, t.sentence) < 0
        near = t.sentence[places] - t.sentence[found] <= is_sole
        agrees = is_relative | t.has(r.PRONOUN, places) & (t.has(r.PLURAL, places) == t.has(r.PLURAL, found))
        return only(agrees & self.is_named[found] & near, found)

    def joined_before(self, heads: Numbers) -> Numbers:
        """The "food" of "food and service were good"."""
        t = self._tokens
        link = t.before(self.last_solid, self._opening[heads], t.sentence)
        other = t.before(self.last_head, link, t.sentence)
        is_next = link - other <= 1 + t.has(r.COMMA, other + 1)
        is_bare = (self.next_actor[t.clause_first[other]] == other) & ~self._has_judgement[other]
        is_bare &= ~self.has_verb[other] | t.has(r.AUXILIARY, t.clause_first[other]) & t.has(r.JOINS, link)
        return only(t.has(r.JOINS | r.COMMA, link) & is_next & is_bare & self.is_named[other], other)

    def joined_after(self, heads: Numbers) -> Numbers:
        """The "service" of "good food and service"."""
        t = self._tokens
        link = t.after(t.places, heads, t.sentence)
        link += t.has(r.COMMA, link) & t.has(r.JOINS, link + 1)
        start = t.after(self.next_solid, link, t.sentence)
        other = self.next_head[start]
        is_bare = ~self.has_verb[other] & ~self._has_judgement[other] | (t.clause[other] == t.clause[heads])
        is_listed = t.has(r.JOINS, link) | t.has(r.COMMA, link) & t.has(r.JOINS | r.COMMA, other + 1)
        return only(is_listed & (self._opening[other] <= start) & is_bare & self.is_named[other], other)

    def likewise(self, places: Numbers) -> Numbers:
        """The "bar" of "the food was good, as was the bar"."""
        t = self._tokens
        onward = t.after(t.places, t.clause_last[places], t.sentence)
        is_echo = (onward >= 0) & (t.has(r.LIKEWISE, onward) | t.has(r.JOINS, onward) & t.has(r.LIKEWISE, onward + 1))
        other = t.after(self.next_named, onward, t.clause)
        has_subject = t.before(self.last_actor, other, t.clause) >= 0
        is_bare = ~self._has_judgement[other] & ~has_subject & (~self.has_verb[other] | self.has_complement[other])
        return only(is_echo & is_bare & ~self.is_oblique[other], other)

    def whole(self, heads: Numbers) -> Numbers:
        """The last token of each phrase with its owner: "choice of drinks"."""
        t = self._tokens
        owner = t.after(self.next_head, heads, t.clause)
        return np.where(self.owned[owner] & (t.has(r.OWNER, heads + 1)), owner, heads)
