"""Tags with a spaCy model's own weights, without spaCy's arithmetic."""

from pathlib import Path

import numpy as np
from spacy.strings import get_string_id
import spacy
from thinc.api import NumpyOps

from sentidb.text import network
from sentidb.text.arrays import Mask, Numbers, distinct
from sentidb.text.chunks import Word


class FastTagger:
    def __init__(self, model: Path) -> None:
        self.nlp = spacy.load(model, exclude=["parser", "ner", "senter", "morphologizer"])
        nodes = list(self.nlp.get_pipe("tok2vec").model.walk(order="dfs_pre"))
        self._tables = [(n.get_param("E"), n.attrs["seed"]) for n in nodes if n.name == "hashembed"]
        maxouts = [n for n in nodes if n.name == "maxout"]
        norms = [n for n in nodes if n.name == "layernorm"]
        layers = [
            {"W": m.get_param("W"), "b": m.get_param("b"), "G": n.get_param("G"), "shift": n.get_param("b")}
            for m, n in zip(maxouts, norms, strict=True)
        ]
        self._lemmatizer = self.nlp.get_pipe("lemmatizer")
        heads = [self.nlp.get_pipe("tagger")] + [self._lemmatizer] * hasattr(self._lemmatizer, "trees")
        softmax = [head.model.get_ref("softmax") for head in heads]
        self._mixer = network.mixer(layers[0])
        self._encoder = network.encoder(layers[1:], [{k: s.get_param(k) for k in "Wb"} for s in softmax])
        self.labels = list(heads[0].labels)
        self._slots: dict[int, int] = {}
        self._vectors = np.zeros((600_000, 96), dtype=np.float32)

    def forget(self) -> None:
        self._slots.clear()

    def tag(self, words: list[Word], word: Numbers, spaced: Mask, opens: Mask) -> tuple[Numbers, Numbers]:
        keys, key = distinct(word * 2 + spaced, 2 * len(words))
        new = [k for k in keys.tolist() if k not in self._slots]
        if new:
            features = []
            for k in [*new, new[0]]:
                form, norm = words[k // 2]
                lexeme = self.nlp.vocab[form]
                features.append(
                    (get_string_id(norm) or lexeme.norm, lexeme.prefix, lexeme.suffix, lexeme.shape, k % 2, 0)
                )
            ids, ops = np.array(features, dtype=np.uint64), NumpyOps()
            rows = np.hstack(
                [
                    ops.gather_add(t, ops.hash(ids[:, c].copy(), s) % len(t))
                    for c, (t, s) in enumerate(self._tables)
                ]
            )
            first = len(self._slots) + 1
            self._vectors[first : first + len(new)] = self._mixer.run(None, {"rows": rows})[0][:-1]
            self._slots.update(zip(new, range(first, first + len(new))))
        place = np.arange(len(word)) + 4 * np.cumsum(opens)
        slot = np.zeros(place[-1] + 5, dtype=np.int64)
        slot[place] = np.array([self._slots[k] for k in keys.tolist()])[key]
        best = np.zeros((2, len(slot)), dtype=np.int64)
        for start in range(0, len(slot) - 8, 500):
            for head, scores in enumerate(
                self._encoder.run(None, {"rows": self._vectors[slot[start : start + 508]]})
            ):
                best[head, start + 4 : start + 4 + len(scores)] = scores.argmax(axis=1)
        return best[0, place], best[1, place]

    def lemma(self, form: str, tag: str, pos: str, hint: int) -> str:
        if hasattr(self._lemmatizer, "trees"):
            return self._lemmatizer.trees.apply(self._lemmatizer.cfg["labels"][hint], form) or form
        if tag in ("NN", "JJ", "VB", "VBP", "RB"):
            return form
        return str(self._lemmatizer.lemmatize(spacy.tokens.Doc(self.nlp.vocab, [form], pos=[pos])[0])[0])
