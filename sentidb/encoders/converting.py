"""Turns a model of Transformers into one of CTranslate2. Only this step needs PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import transformers
from ctranslate2.converters import TransformersConverter
from ctranslate2.specs.model_spec import visit_spec
from safetensors import SafetensorError, safe_open

from sentidb.errors import SentidbError
from sentidb.rounding import in_bytes

# CTranslate2 leaves out a classifier's head. For each architecture: its inner layer, that layer's function, its last.
_ROBERTA_HEAD = ("classifier.dense", "tanh", "classifier.out_proj")
_HEADS = {
    "bert": ("bert.pooler.dense", "tanh", "classifier"),
    "distilbert": ("pre_classifier", "relu", "classifier"),
    "roberta": _ROBERTA_HEAD,
    "xlm-roberta": _ROBERTA_HEAD,
    "camembert": _ROBERTA_HEAD,
}


class _Converter(TransformersConverter):
    def load_model(self, model_class: Any, model_name_or_path: str, **options: Any) -> Any:
        return model_class.from_pretrained(model_name_or_path, use_safetensors=True, **options)

    def _load(self) -> Any:
        """CTranslate2's own rounding lets some processors saturate."""
        spec = super()._load()
        spec.validate()
        visit_spec(spec, _round)
        return spec


def _round(layer: Any, name: str, value: Any) -> None:
    if name.endswith("/weight") and hasattr(layer, "weight_scale"):
        whole, steps = in_bytes(value.to("float32").numpy().T)
        layer.weight, layer.weight_scale = np.ascontiguousarray(whole.T), 1 / steps


def convert(source: str, original: Path, target: Path) -> None:
    """Write the 8-bit model, its tokenizer, and what else it takes to run it."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(original, trust_remote_code=False)
        if config.model_type not in _HEADS:
            raise SentidbError(f"{source} is a {config.model_type} model. An encoder is one of {', '.join(_HEADS)}.")
        _Converter(str(original), trust_remote_code=False).convert(str(target))
        tokenizer = transformers.AutoTokenizer.from_pretrained(original, trust_remote_code=False)
        head = _head(original, *_HEADS[config.model_type])
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).partition("\n")[0]
        raise SentidbError(f"Could not read the model {source}: {cause}") from error
    tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    np.savez(target / "head.npz", allow_pickle=False, **head)
    classes = [config.id2label[number] for number in range(config.num_labels)] if head else []
    # RoBERTa's first two positions are not for tokens.
    about = {"classes": classes, "most_tokens": config.max_position_embeddings - 2}
    (target / "about.json").write_text(json.dumps(about), encoding="utf-8")


def _head(original: Path, inner: str, function: str, last: str) -> dict[str, Any]:
    """Empty for a model that does not classify."""
    with safe_open(original / "model.safetensors", framework="pt") as weights:
        if f"{last}.weight" not in list(weights.keys()):
            return {}
        return {"function": np.array(function)} | {
            f"{place}_{part}": weights.get_tensor(f"{layer}.{part}").float().numpy()
            for place, layer in (("inner", inner), ("last", last))
            for part in ("weight", "bias")
        }
