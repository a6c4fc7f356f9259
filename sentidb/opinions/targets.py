"""What each expression is about."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.places import Places, first_of, only
from sentidb.text.arrays import Mask, Numbers

_LONGEST_LIST = 4
_NEAR = 5
# "Stains all over the carpet".
_SITE_REACH = 2


class Targets:
    """Each kind of expression looks for its target in an order of its own. A target is the place of a head, or -1."""

    def __init__(self, tokens: Places, phrases: Phrases, found: Matches, kind: Numbers, verb_last: bool) -> None:
        t, p = self._tokens, self._phrases = tokens, phrases
        first, last = found.first, found.last
        self._first = first

        own_head = t.after(p.next_head, last, t.clause)
        self.is_attributive: Mask = (own_head >= 0) & (t.head[last] > last) & (t.head[own_head] == t.head[last])
        self.is_attributive &= kind <= Kind.OBJECT
        described = only(self.is_attributive, p.named(own_head))
        # In a fragment such as "rooms small, bed fine" only the pairs know which noun is meant.
        paired = only(~p.has_verb[last] & p.is_named[t.noun[last]] & ~p.is_oblique[t.noun[last]], t.noun[last])

        actor = t.before(p.last_actor, first, t.clause)
        self.by_speaker: Mask = t.has(r.SPEAKER, actor)
        subject = first_of(p.named(actor), only(p.is_head[actor], p.named(t.before(p.last_actor, actor, t.clause))))
        if verb_last:
            # An object may then stand between the subject and what is said of it.
            opening = p.next_actor[t.clause_first[first]]
            subject = first_of(only((actor >= 0) & p.is_named[opening], opening), subject)
        # "Leider funktioniert die App nicht", "the downside is the price".
        later_actor = self._past_speaker(p.next_actor, first, t.clause)
        inverted = p.named(only(~p.is_oblique[later_actor], later_actor))
        spoken_of = p.named(p.topic_before(first, t.sentence))
        inherited = only(actor < 0, spoken_of)

        upcoming = self._past_speaker(p.next_nominal, first, t.clause)
        lead = p.lead[upcoming]
        takes_object = ~t.has(r.ADJECTIVE, last) | self.is_attributive
        direct = p.named(only((~p.is_oblique[upcoming] | (lead <= last)) & takes_object, upcoming))
        about = p.named(only(t.has(r.ABOUT, lead) & (lead <= p.next_solid[last + 1]), upcoming))
        # As a last resort, a noun nearby that is not just a place or a time.
        earlier, later = (
            only(~p.is_oblique[near] | t.has(r.CONCERNING, p.lead[near]) | p.owned[near], near)
            for near in (t.before(p.last_named, first, t.clause), t.after(p.next_named, first, t.clause))
        )
        # "I am glad that the pool was open", "the only problem I have is the battery".
        onward = t.after(t.places, t.clause_last[last], t.sentence)
        explained = only(t.has(r.EXPLAINS | r.COPULA | r.ARTICLE, onward), p.next_named[onward])
        explained = only(t.clause[explained] == t.clause[onward], explained)
        copula = t.after(t.next(t.has(r.COPULA) & t.opens_clause), last, t.sentence)
        predicate = p.named(t.after(p.next_actor, copula, t.clause))
        later_site = only(p.is_oblique[upcoming] & (lead - last <= _SITE_REACH) & p.is_named[upcoming], upcoming)
        concerned = only(t.has(r.CONCERNING, lead), about)
        modifier = only(p.is_named[first - 1] & (t.head[first - 1] == t.head[first]) & (t.head[first] >= 0), first - 1)
        compound = only(t.has(r.COMPOUND, last), last)
        implied = t.next(t.has(r.ACTIVITY))[first]
        itself = only(implied <= last, implied)

        # "Well packed" is about the packaging.
        activity = first_of(
            t.after(t.next(p.is_activity), first, t.clause), t.before(t.last(p.is_activity), first, t.clause)
        )
        is_manner = (kind == Kind.QUALITY) & ~self.is_attributive & (np.abs(activity - last) <= _NEAR) & (activity >= 0)
        activity = only(is_manner, activity)

        choices = {
            Kind.QUALITY: first_of(
                described, paired, subject, inverted, activity, inherited, predicate, about, earlier, later, itself
            ),
            Kind.SUBJECT: first_of(described, subject, inverted, inherited, predicate, about, earlier, later, itself),
            Kind.OBJECT: first_of(direct, concerned, subject, about, earlier, later, explained, predicate, spoken_of),
            Kind.VERDICT: first_of(
                modifier, compound, concerned, subject, inverted, about, earlier, predicate, explained, inherited
            ),
            Kind.FAULT: first_of(compound, only(modifier >= 0, last), subject, about, later_site, last),
            Kind.ABSENCE: only(p.is_named[upcoming] & (lead <= last) & ~t.has(r.UNMISSED, upcoming), upcoming),
            Kind.WHOLE: first_of(subject, earlier, later, spoken_of),
        }
        self.head: Numbers = np.select([kind == case for case in choices], list(choices.values()))
        # Nothing else is meant by "flexible hours".
        self.head[self.is_attributive & (described < 0) & ~p.has_complement[last]] = -1
        # "The hotel has a great pool" praises both, and "the phone does not support 5G" criticises both.
        is_complement = self.is_attributive | (self.head >= last) & (kind != Kind.SUBJECT) & (kind != Kind.OBJECT)
        second = np.where(
            is_complement, only(p.has_complement[last], subject), only(kind == Kind.SUBJECT, first_of(direct, about))
        )
        # "No wifi in the room" criticises the room too.
        site = t.after(p.next_named, self.head, t.clause)
        is_site = t.has(r.CONCERNING, p.lead[site]) & (p.lead[site] == self.head + 1) & ~p.owned[site]
        # So does "the attitude of the staff", or "staff attitude", the staff.
        bearer = np.where(p.first[self.head] < self.head, self.head - 1, p.whole(self.head))
        self._second = first_of(
            only(t.has(r.ATTRIBUTE, self.head) & t.has(r.NOUN, bearer) & ~t.has(r.VAGUE, bearer), bearer),
            only(p.is_plain_activity[activity], activity),
            only(is_complement | t.negated[last], second),
            only(is_site & (kind >= Kind.FAULT) & (self.head >= last), site),
        )

    def _past_speaker(self, upcoming: Numbers, places: Numbers, within: Numbers) -> Numbers:
        t = self._tokens
        found = t.after(upcoming, places, within)
        return np.where(t.has(r.SPEAKER, found), t.after(upcoming, found, within), found)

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
        pairs = np.unique(np.concatenate(expressions) * (self._tokens.count + 1) + np.concatenate(heads) + 1)
        expression, head = np.divmod(pairs, self._tokens.count + 1)
        return expression, head - 1
