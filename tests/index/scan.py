"""A slow second opinion: generated queries, each with a test that reads a sentence token by token."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from hypothesis import strategies as st

from tests.samples import ADJECTIVES, NOUNS

WORDS = [*NOUNS, *ADJECTIVES, "the", "was", "not", "a", "and", "liked", "be", "zimmer", "war", "absent"]

_SENTENCES = """
    select
        review_id, sentence_no, coalesce(s.label, 'unrated') as label,
        item, posted_at::date::text as date, language,
        jsonb_agg(
            jsonb_build_object('form', lower(form), 'lemma', lemma, 'pos', pos, 'noun', noun)
            order by position
        ) as tokens
    from sentences as s
    join tokens using (corpus, review_id, sentence_no)
    join reviews using (corpus, review_id)
    where corpus = %s
    group by 1, 2, 3, 4, 5, 6
    order by 1, 2
"""


def read_sentences(warehouse, corpus):
    """Each sentence with its tokens, and for its language each word's usual lemma and whether it has others."""
    sentences = warehouse.sql(_SENTENCES, [corpus])
    readings = Counter(
        reading
        for sentence in sentences
        for reading in {(sentence["language"], t["form"], t["lemma"], t["pos"]) for t in sentence["tokens"]}
    )
    totals = Counter()
    for (language, form, lemma, _), count in readings.items():
        totals[language, form, lemma] += count
    usual = {}
    for language, word in product({key[0] for key in totals}, WORDS):
        counts = {lemma: n for (code, form, lemma), n in totals.items() if (code, form) == (language, word)}
        weights = counts | {word: 2 * sum(n for key, n in totals.items() if key[::2] == (language, word))}
        lemma = max(sorted(weights), key=weights.get)
        usual.setdefault(language, {})[word] = lemma, counts.get(lemma, 0) < 0.75 * sum(counts.values())
    return [sentence | {"usual": usual[sentence["language"]]} for sentence in sentences]


@dataclass
class Probe:
    text: str
    test: Callable  # a word's gives its places in a sentence; any other's, whether the sentence matches

    def __repr__(self):
        return repr(self.text)


def _word(text, fits):
    return Probe(text, lambda s: [at for at, token in enumerate(s["tokens"]) if fits(token, s["usual"])])


def _plain(word, spell, in_phrase=False):
    def fits(token, usual):
        lemma, is_ambiguous = usual[word]
        return token["lemma"] == lemma or (token["form"] == word and (in_phrase or is_ambiguous))

    return _word(spell(word), fits)


def _phrase(words, within):
    def test(sentence):
        places = product(*(word.test(sentence) for word in words))
        return any(all(0 < run[at] - run[at - 1] <= within for at in range(1, len(run))) for run in places)

    return Probe('"' + " ".join(word.text for word in words) + '"' + (f"~{within}" if within > 1 else ""), test)


def _near(one, other, within):
    return Probe(
        f"{one.text} NEAR/{within} {other.text}",
        lambda s: any(0 < abs(a - b) <= within for a, b in product(one.test(s), other.test(s))),
    )


def _pair(adjective, noun):
    return Probe(
        f"pair:{adjective}/{noun}",
        lambda s: any((t["lemma"], t["noun"]) == (adjective, noun) for t in s["tokens"]),
    )


def _months(first, length):
    last = min(first + length, 12)
    return Probe(f"date:2025-{first:02}..2025-{last:02}", lambda s: first <= int(s["date"][5:7]) <= last)


def _joined(one, operator, other):
    truth = {
        "AND": lambda a, b: a and b,
        "": lambda a, b: a and b,
        "OR": lambda a, b: a or b,
        "NOT": lambda a, b: a and not b,
    }[operator]
    return Probe(f"({one.text} {operator} {other.text})", lambda s: truth(one.test(s), other.test(s)))


_names = st.sampled_from(WORDS)
_plain_words = st.builds(_plain, _names, st.sampled_from([str.lower, str.title]))
_phrase_words = st.builds(_plain, _names, st.just(str.lower), st.just(True))
_prefixes = _names.map(lambda w: _word(w[:2] + "*", lambda t, _: t["form"].startswith(w[:2])))
_words = st.one_of(
    _plain_words,
    _prefixes,
    _names.map(lambda w: _word(f"lemma:{w}", lambda t, _: t["lemma"] == w)),
    _names.map(lambda w: _word(f"lemma:{w}/ADJ", lambda t, _: (t["lemma"], t["pos"]) == (w, "ADJ"))),
    _names.map(lambda w: _word(f"form:{w}", lambda t, _: t["form"] == w)),
)
# Words in the order of the generated sentences, so that many phrases occur.
_runs = st.tuples(st.sampled_from(NOUNS), st.sampled_from(ADJECTIVES), st.integers(0, 3), st.integers(2, 3)).map(
    lambda drawn: [
        _plain(w, str.lower, True) for w in ["the", drawn[0], "was", "not", drawn[1]][drawn[2] :][: drawn[3]]
    ]
)
_leaves = st.one_of(
    _words,
    st.builds(_phrase, _runs | st.lists(_phrase_words | _prefixes, min_size=2, max_size=3), st.integers(1, 4)),
    st.builds(_near, _words, _words, st.integers(1, 6)),
    st.builds(_pair, st.sampled_from(ADJECTIVES), st.sampled_from(NOUNS)),
    st.builds(_months, st.integers(1, 12), st.integers(0, 8)),
    st.sampled_from(
        [
            ("item", "north"),
            ("item", "west"),
            *product(["label"], ["positive", "negative", "neutral", "unrated"]),
        ]
    ).map(lambda field: Probe(":".join(field), lambda s: s[field[0]] == field[1])),
)
probes = st.recursive(
    _leaves,
    lambda inner: (
        st.builds(_joined, inner, st.sampled_from(["AND", "", "OR", "OR", "NOT"]), inner)
        | inner.map(lambda probe: Probe(f"(NOT {probe.text})", lambda s: not probe.test(s)))
    ),
    max_leaves=5,
)
