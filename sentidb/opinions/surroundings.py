"""The noun phrases around each expression, by the part that they play."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import Phrases
from sentidb.opinions.places import Places, first_of, only
from sentidb.text.arrays import Mask, Numbers

_NEAR = 5
# "Stains all over the carpet".
_SITE_REACH = 2


class Surroundings:
    """Each array of places has the head of a phrase, or -1, for each expression."""

    def __init__(self, tokens: Places, phrases: Phrases, found: Matches, kind: Numbers, verb_last: bool) -> None:
        self._tokens, self._phrases, self._kind = tokens, phrases, kind
        self._first, self._last = found.first, found.last
        self._in_own_phrase()
        self._subjects(verb_last)
        self._objects()
        self._further_off()
        self._activities()

    def _in_own_phrase(self) -> None:
        t, p, first, last = self._tokens, self._phrases, self._first, self._last
        head = t.after(p.next_head, last, t.clause)
        self.is_attributive: Mask = (head >= 0) & (t.head[last] > last) & (t.head[head] == t.head[last])
        self.is_attributive &= self._kind <= Kind.OBJECT
        # "A garbage product".
        self.scorned = only(head == last + 1, p.named(head))
        self.described = only(self.is_attributive, p.named(head))
        is_modified = p.is_named[first - 1] & (t.head[first - 1] == t.head[first]) & (t.head[first] >= 0)
        self.modifier = only(is_modified, first - 1)
        self.compound = only(t.has(r.COMPOUND, last), last)

    def _subjects(self, verb_last: bool) -> None:
        t, p, first, last = self._tokens, self._phrases, self._first, self._last
        # In a fragment such as "rooms small, bed fine" only the pairs know which noun is meant.
        noun = t.noun[last]
        self.paired = only(~p.has_verb[last] & p.is_named[noun] & ~p.is_oblique[noun], noun)

        actor = t.before(p.last_actor, first, t.clause)
        # "The room that we got was small" is not about the speaker.
        had = actor - 1 - t.has(r.RELATIVE, actor - 1)
        is_aside = (
            t.has(r.SPEAKER, actor) & p.is_named[had] & ~p.is_oblique[had] & (t.sentence[had] == t.sentence[actor])
        )
        main_verb = t.after(p.next_verb, t.after(p.next_verb, actor, t.clause), t.clause)
        actor = np.where(is_aside & (main_verb >= 0) & (main_verb <= first) & (self._kind != Kind.OBJECT), had, actor)
        self.by_speaker: Mask = t.has(r.SPEAKER, actor)
        self.subject = first_of(
            p.named(actor), only(p.is_head[actor], p.named(t.before(p.last_actor, actor, t.clause)))
        )
        if verb_last:
            # An object may then stand between the subject and what is said of it.
            opening = p.next_actor[t.clause_first[first]]
            self.subject = first_of(only((actor >= 0) & p.is_named[opening], opening), self.subject)
        # The room that has bedbugs, but not the manager who denies them.
        self.holder = only(p.has_complement[last] | ~p.has_verb[last], self.subject)
        self.spoken_of = p.named(p.topic_before(first, t.sentence))
        self.inherited = only(actor < 0, self.spoken_of)
        # "Leider funktioniert die App nicht", "the downside is the price".
        later = self._past_speaker(p.next_actor)
        # In "it can last a lifetime" the verb has its subject, though it names nothing.
        is_object = (self._kind == Kind.SUBJECT) & (actor >= 0) & ~p.is_head[actor] & ~self.by_speaker & (not verb_last)
        self.inverted = p.named(only(~p.is_oblique[later] & ~is_object, later))

    def _objects(self) -> None:
        t, p, last = self._tokens, self._phrases, self._last
        upcoming = self._past_speaker(p.next_nominal)
        lead = p.lead[upcoming]
        takes_object = ~t.has(r.ADJECTIVE, last) | self.is_attributive
        self.direct = p.named(only((~p.is_oblique[upcoming] | (lead <= last)) & takes_object, upcoming))
        self.about = p.named(only(t.has(r.ABOUT, lead) & (lead <= p.next_solid[last + 1]), upcoming))
        self.concerned = only(t.has(r.CONCERNING, lead), self.about)
        self.site = only(p.is_oblique[upcoming] & (lead - last <= _SITE_REACH) & p.is_named[upcoming], upcoming)
        self.missed = only(p.is_named[upcoming] & (lead <= last) & ~t.has(r.UNMISSED, upcoming), upcoming)

    def _further_off(self) -> None:
        t, p, first, last = self._tokens, self._phrases, self._first, self._last
        # As a last resort, a noun nearby that is not just a place or a time.
        self.earlier, self.later = (
            only(~p.is_oblique[near] | t.has(r.CONCERNING, p.lead[near]) | p.owned[near], near)
            for near in (t.before(p.last_named, first, t.clause), t.after(p.next_named, first, t.clause))
        )
        # "Auf das Essen warteten wir lange", "im Bett lagen Haare".
        opening = t.clause_first[first]
        fronted = t.after(p.next_named, opening, t.clause)
        self.fronted = only(t.has(r.ABOUT, opening) & (p.lead[fronted] == opening) & (fronted < first), fronted)
        # "I am glad that the pool was open", "the only problem I have is the battery".
        onward = t.after(t.places, t.clause_last[last], t.sentence)
        explained = only(t.has(r.EXPLAINS | r.COPULA | r.ARTICLE, onward), p.next_named[onward])
        self.explained = only(t.clause[explained] == t.clause[onward], explained)
        copula = t.after(p.next_copula, last, t.sentence)
        predicate = p.named(t.after(p.next_actor, copula, t.clause))
        self.predicate = only(t.opens_clause[copula], predicate)
        # "The only thing that I disliked about it was the bed": all before the copula is its subject.
        opening = p.next_nominal[t.sentence_first[first]]
        is_vague = t.has(r.VAGUE, opening) & p.is_head[opening] & (opening < first)
        is_cleft = np.where(self._kind == Kind.VERDICT, opening > last, is_vague)
        is_cleft &= (p.next_copula[t.sentence_first[first]] == copula) & (t.clause[copula] <= t.clause[last] + 1)
        self.singled_out = only(is_cleft, predicate)

    def _activities(self) -> None:
        t, p, first, last = self._tokens, self._phrases, self._first, self._last
        implied = t.next(t.has(r.ACTIVITY))[first]
        self.itself = only(implied <= last, implied)
        # "Well packed" is about the packaging.
        activity = first_of(
            t.after(t.next(p.is_activity), first, t.clause), t.before(t.last(p.is_activity), first, t.clause)
        )
        is_manner = (self._kind == Kind.QUALITY) & ~self.is_attributive & (np.abs(activity - last) <= _NEAR)
        self.activity = only(is_manner, activity)

    def _past_speaker(self, upcoming: Numbers) -> Numbers:
        t = self._tokens
        found = t.after(upcoming, self._first, t.clause)
        return np.where(t.has(r.SPEAKER, found), t.after(upcoming, found, t.clause), found)
