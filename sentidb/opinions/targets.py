"""What each expression is about."""

import numpy as np

from sentidb.opinions import grammar as g
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.tokens import Tokens, first_of, only
from sentidb.text.arrays import Mask, Numbers

_LONGEST_LIST = 4


class Targets:
    def __init__(self, tokens: Tokens, phrases: Phrases, found: Matches, kind: Numbers) -> None:
        t, p = self._tokens, self._phrases = tokens, phrases
        first, last = found.first, found.last

        own_head = only(t.head[last] > last, t.after(p.next_head, last, t.clause))
        self.is_attributive: Mask = (own_head >= 0) & (t.head[own_head] == t.head[last]) & (kind <= Kind.OBJECT)
        described = only(self.is_attributive, p.named(own_head))
        paired = p.named(only(p.is_head[t.noun[last]], t.noun[last]))

        actor = t.before(p.last_actor, first, t.clause)
        self.by_speaker: Mask = t.has(g.SPEAKER, actor)
        # "Leider funktioniert die App nicht", "stop the app working": it may follow, or stand inside.
        later_actor = t.after(p.next_actor, first, t.clause)
        later_actor = np.where(t.has(g.SPEAKER, later_actor), t.after(p.next_actor, later_actor, t.clause), later_actor)
        earlier_topic = only(actor < 0, p.topic_before(first, t.sentence))
        subject = p.named(actor)
        inverted = p.named(only((actor < 0) | self.by_speaker, later_actor))
        inherited = only(p.is_named[earlier_topic] & (later_actor < 0), earlier_topic)

        upcoming = t.after(p.next_nominal, first, t.clause)
        upcoming = np.where(t.has(g.SPEAKER, upcoming), t.after(p.next_nominal, upcoming, t.clause), upcoming)
        lead = p.lead[upcoming]
        direct = p.named(only(~p.is_oblique[upcoming] | (lead <= last), upcoming))
        about = p.named(only(t.has(g.ABOUT, lead) & (lead <= p.next_solid[last + 1]), upcoming))
        nearest = t.before(p.last_head, first, t.clause)
        about_before = only(p.is_named[nearest] & t.has(g.ABOUT, p.lead[nearest]), nearest)
        modifier = only(p.is_named[first - 1] & (t.head[first - 1] == t.head[first]) & (t.head[first] >= 0), first - 1)
        is_compound = t.has(g.COMPOUND, last)

        choices = {
            Kind.QUALITY: first_of(described, only(~self.is_attributive, paired), subject, inverted, inherited),
            Kind.SUBJECT: first_of(described, subject, inverted, inherited),
            Kind.OBJECT: first_of(direct, about, subject, about_before),
            Kind.VERDICT: first_of(modifier, only(is_compound, last), about, subject, about_before, inherited),
            Kind.FAULT: first_of(only(is_compound | (modifier >= 0), last), subject, about, last),
            Kind.ABSENCE: only(p.is_named[upcoming] & (lead <= last) & ~t.has(g.UNMISSED, upcoming), upcoming),
        }
        self.head: Numbers = np.select([kind == case for case in choices], list(choices.values()), -1)
        self._is_before = self.head < first

    def with_joined(self, wanted: Mask) -> tuple[Numbers, Numbers]:
        """The wanted expressions, each once for every phrase that is joined to its target, and those targets."""
        phrases = self._phrases
        expressions, heads = [np.flatnonzero(wanted)], [self.head[wanted]]
        for step, side in (phrases.joined_before, self._is_before), (phrases.joined_after, ~self._is_before):
            expression = np.flatnonzero(wanted & side & (self.head >= 0))
            head = self.head[expression]
            for _ in range(_LONGEST_LIST):
                head = step(head)
                expression, head = expression[head >= 0], head[head >= 0]
                expressions.append(expression)
                heads.append(head)
        order = np.argsort(np.concatenate(expressions), kind="stable")
        return np.concatenate(expressions)[order], np.concatenate(heads)[order]
