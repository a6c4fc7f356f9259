"""Reads the weights of a spaCy model's components from its files, without building the pipeline."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.util import load_config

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
    labels: list[Any]


def has_known_shape(model: Path) -> bool:
    """Whether the model is built like `en_core_web_sm` or `de_core_news_sm`, in any width and depth."""
    components = load_config(model / "config.cfg", interpolate=False)["components"]

    def setting(path: str) -> Any:
        value = components
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def listens(name: str) -> bool:
        return bool(
            setting(f"{name}.model.@architectures") == "spacy.Tagger.v2"
            and setting(f"{name}.model.tok2vec.@architectures") == "spacy.Tok2VecListener.v1"
        )

    return bool(
        setting("tok2vec.model.embed.@architectures") == "spacy.MultiHashEmbed.v2"
        and setting("tok2vec.model.embed.attrs") == FEATURES
        and not setting("tok2vec.model.embed.include_static_vectors")
        and setting("tok2vec.model.encode.@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and setting("tok2vec.model.encode.window_size") == 1
        and listens("tagger")
    )


def read_tok2vec(model: Path) -> tuple[list[Table], list[Maxout]]:
    """The embedding tables, and the layers: first the one that mixes the tables, then the encoder's."""
    nodes = _nodes(model / "tok2vec")
    tables = [Table(node["E"], srsly.msgpack_loads(node["seed"])) for node in nodes["hashembed"]]
    layers = [
        Maxout(np.ascontiguousarray(maxout["W"].transpose(1, 2, 0)), maxout["b"].T, norm["G"], norm["b"])
        for maxout, norm in zip(nodes["maxout"], nodes["layernorm"], strict=True)
    ]
    return tables, layers


def read_head(component: Path) -> Head:
    (softmax,) = _nodes(component)["softmax"]
    return Head(softmax["W"].T, softmax["b"], srsly.read_json(component / "cfg")["labels"])


def _nodes(component: Path) -> dict[str, list[dict[str, Any]]]:
    saved = srsly.read_msgpack(component / "model")
    nodes: dict[str, list[dict[str, Any]]] = {}
    for node, attributes, parameters in zip(saved["nodes"], saved["attrs"], saved["params"], strict=True):
        nodes.setdefault(node["name"], []).append(attributes | parameters)
    return nodes
