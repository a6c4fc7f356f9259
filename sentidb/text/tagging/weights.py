"""Reads the weights of a spaCy model's components from its files, without building the pipeline."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.text.tagging.model_files import kept, kept_json

Floats = NDArray[np.float32]

FEATURES = ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"]


class Table(NamedTuple):
    rows: Floats
    seed: int


class Maxout(NamedTuple):
    """The largest of several linear maps, followed by layer normalisation."""

    weights: Floats  # piece, input, output
    bias: Floats  # piece, output
    gain: Floats
    shift: Floats


class Head(NamedTuple):
    weights: Floats  # input, label
    bias: Floats


class Network(NamedTuple):
    tables: list[Table]  # for each of FEATURES, with the mixer's linear part applied, so a word costs a sum of rows
    mixer: Maxout
    layers: list[Maxout]
    tagger: Head
    labels: list[str]
    norms: dict[int, str]  # by their hash, the words whose normal form is not their lower case
    symbols: dict[str, int]  # texts that spaCy numbers in place of hashing them


def has_known_shape(model: Path) -> bool:
    """Whether the model is built like `en_core_web_sm` or `de_core_news_sm`, in any width and depth."""
    return bool(kept_json(model, "shape", lambda: _has_known_shape(model)))


def read_network(model: Path) -> Network:
    facts = kept_json(model, "facts", lambda: _facts(model))
    with np.load(kept(model, "weights.npz", lambda path: np.savez(path, *_weights(model)))) as saved:
        head, bias, *arrays = saved.values()
    rows = np.load(kept(model, "tables.npy", lambda path: np.save(path, _tables(model))), mmap_mode="r")
    parts = np.split(np.asarray(rows), np.cumsum(facts["sizes"])[:-1])
    mixer, *layers = (Maxout(*arrays[start : start + 4]) for start in range(0, len(arrays), 4))
    tables = [Table(part, seed) for part, seed in zip(parts, facts["seeds"], strict=True)]
    return Network(tables, mixer, layers, Head(head, bias), facts["labels"], dict(facts["norms"]), facts["symbols"])


def _has_known_shape(model: Path) -> bool:
    from spacy.util import load_config

    components = load_config(model / "config.cfg", interpolate=False)["components"]

    def setting(path: str) -> Any:
        value = components
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    return bool(
        setting("tok2vec.model.embed.@architectures") == "spacy.MultiHashEmbed.v2"
        and setting("tok2vec.model.embed.attrs") == FEATURES
        and not setting("tok2vec.model.embed.include_static_vectors")
        and setting("tok2vec.model.encode.@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and setting("tok2vec.model.encode.window_size") == 1
        and setting("tagger.model.@architectures") == "spacy.Tagger.v2"
        and setting("tagger.model.tok2vec.@architectures") == "spacy.Tok2VecListener.v1"
    )


def _facts(model: Path) -> dict[str, Any]:
    import srsly
    from spacy.lang.norm_exceptions import BASE_NORMS
    from spacy.lookups import Lookups
    from spacy.strings import get_string_id
    from spacy.symbols import IDS

    tables = _nodes(model / "tok2vec")["hashembed"]
    norms = Lookups().from_disk(model / "vocab").get_table("lexeme_norm", {})
    return {
        "sizes": [len(node["E"]) for node in tables],
        "seeds": [srsly.msgpack_loads(node["seed"]) for node in tables],
        "labels": srsly.read_json(model / "tagger" / "cfg")["labels"],
        "norms": [*((get_string_id(form), norm) for form, norm in BASE_NORMS.items()), *norms.items()],
        "symbols": {name: int(number) for name, number in IDS.items()},
    }


def _layers(model: Path) -> list[Maxout]:
    """First the one that mixes the tables, then the encoder's."""
    nodes = _nodes(model / "tok2vec")
    return [
        Maxout(np.ascontiguousarray(maxout["W"].transpose(1, 2, 0)), maxout["b"].T, norm["G"], norm["b"])
        for maxout, norm in zip(nodes["maxout"], nodes["layernorm"], strict=True)
    ]


def _weights(model: Path) -> list[Floats]:
    (softmax,) = _nodes(model / "tagger")["softmax"]
    return [softmax["W"].T, softmax["b"], *(array for layer in _layers(model) for array in layer)]


def _tables(model: Path) -> Floats:
    tables = _nodes(model / "tok2vec")["hashembed"]
    parts = np.split(np.hstack(list(_layers(model)[0].weights)), len(tables))
    # In double precision, so that every processor rounds the products alike.
    products = [node["E"].astype(np.float64) @ part for node, part in zip(tables, parts, strict=True)]
    return np.concatenate(products).astype(np.float32)


def _nodes(component: Path) -> dict[str, list[dict[str, Any]]]:
    import srsly

    saved = srsly.read_msgpack(component / "model")
    nodes: dict[str, list[dict[str, Any]]] = {}
    for node, attributes, parameters in zip(saved["nodes"], saved["attrs"], saved["params"], strict=True):
        nodes.setdefault(node["name"], []).append(attributes | parameters)
    return nodes
