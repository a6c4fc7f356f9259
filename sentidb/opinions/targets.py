"""What each expression is about."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.places import Places, first_of, only
from sentidb.opinions.surroundings import Surroundings
from sentidb.text.arrays import Mask, Numbers, sorted_distinct

_LONGEST_LIST = 4


class Targets:
    """A target is the place of a head, or -1."""

    def __init__(self, tokens: Places, phrases: Phrases, found: Matches, kind: Numbers, verb_last: bool) -> None:
        self._tokens, self._phrases, self._first = tokens, phrases, found.first
        around = Surroundings(tokens, phrases, found, kind, verb_last)
        self.is_attributive, self.by_speaker = around.is_attributive, around.by_speaker
        self.head = _chosen(around, kind, found.last)
        # Nothing else is meant by "flexible hours".
        self.head[self.is_attributive & (around.described < 0) & ~phrases.has_complement[found.last]] = -1
        self._second = self._second_targets(around, kind, found.last)

    def _second_targets(self, around: Surroundings, kind: Numbers, last: Numbers) -> Numbers:
        t, p, head = self._tokens, self._phrases, self.head
        # "The hotel has a great pool" praises both, and "the phone does not support 5G" criticises both.
        is_complement = self.is_attributive | (head >= last) & (kind != Kind.SUBJECT) & (kind != Kind.OBJECT)
        refused = only((kind == Kind.SUBJECT) & ~is_complement & t.negated[last], first_of(around.direct, around.about))
        # "No wifi in the room" criticises the room too.
        site = t.after(p.next_named, head, t.clause)
        is_site = t.has(r.CONCERNING, p.lead[site]) & (p.lead[site] == head + 1) & ~p.owned[site]
        # So does "the attitude of the staff", or "staff attitude", the staff.
        bearer = np.where(p.first[head] < head, head - 1, p.whole(head))
        is_borne = t.has(r.ATTRIBUTE, head) & t.has(r.NOUN, bearer) & ~t.has(r.VAGUE, bearer) & (bearer != head)
        return first_of(
            only(is_borne, bearer),
            only(p.is_plain_activity[around.activity], around.activity),
            only(is_complement & p.has_complement[last], around.subject),
            refused,
            # "The room was large but smelt of smoke".
            only((kind == Kind.SUBJECT) & (head == around.inverted), around.inherited),
            only(is_site & (kind >= Kind.FAULT) & (head >= last), site),
            only(t.has(r.ATTRIBUTE, head), first_of(around.subject, around.inherited)),
            # Bedbugs are a matter of their own, wherever they are.
            only((kind == Kind.FAULT) & t.has(r.NOUN, last) & ~t.negated[last], last),
            # "A room with no window".
            only(kind == Kind.ABSENCE, first_of(around.earlier, around.inherited)),
        )

    def each(self, wanted: Mask, has_polarity: Mask) -> tuple[Numbers, Numbers]:
        """The wanted expressions, each once for every target that it has, and those targets."""
        phrases = self._phrases
        twice = np.flatnonzero(wanted & has_polarity & (self._second >= 0))
        expressions, heads = [np.flatnonzero(wanted), twice], [self.head[wanted], self._second[twice]]
        echo = only(wanted & has_polarity, phrases.likewise(self._first))
        expressions.append(np.flatnonzero(echo >= 0))
        heads.append(echo[echo >= 0])
        is_before = self.head < self._first
        for step, side in (phrases.joined_before, is_before), (phrases.joined_after, ~is_before):
            expression = np.flatnonzero(wanted & side & (self.head >= 0))
            head = self.head[expression]
            for _ in range(_LONGEST_LIST):
                head = step(head)
                expression, head = expression[head >= 0], head[head >= 0]
                expressions.append(expression)
                heads.append(head)
        pairs = sorted_distinct(np.concatenate(expressions) * (self._tokens.count + 1) + np.concatenate(heads) + 1)
        expression, head = np.divmod(pairs, self._tokens.count + 1)
        return expression, head - 1


def _chosen(a: Surroundings, kind: Numbers, last: Numbers) -> Numbers:
    """Each kind of expression looks for its target in an order of its own."""
    remaining = a.inherited, a.predicate, a.about, a.earlier, a.later, a.itself
    orders = {
        Kind.QUALITY: (a.described, a.paired, a.subject, a.inverted, a.activity, *remaining),
        Kind.SUBJECT: (a.described, a.subject, a.inverted, *remaining),
        Kind.OBJECT: (
            a.singled_out, a.direct, a.concerned, a.subject, a.about, a.earlier, a.fronted, a.later, a.explained,
            a.predicate, a.spoken_of,
        ),
        Kind.VERDICT: (
            a.scorned, a.modifier, a.compound, a.singled_out, a.concerned, a.subject, a.inverted, a.about, a.earlier,
            a.predicate, a.explained, a.inherited,
        ),
        Kind.FAULT: (a.compound, only(a.modifier >= 0, last), a.holder, a.about, a.site, a.fronted, last),
        Kind.ABSENCE: (a.missed,),
        Kind.EXCEPTION: (a.missed, only(a.later < 0, a.subject)),
        Kind.WHOLE: (a.subject, a.earlier, a.later, only(~a.by_speaker, a.spoken_of)),
    }  # fmt: skip
    return np.select([kind == case for case in orders], [first_of(*order) for order in orders.values()])
