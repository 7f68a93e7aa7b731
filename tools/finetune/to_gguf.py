"""Converts a model, and a LoRA adapter of it, to the GGUF files that llama.cpp serves.

Prints llama-server's arguments for them, one to a line.
"""

import argparse
import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

import gguf
import hub
import ml_dtypes  # noqa: F401  Teaches NumPy bfloat16.
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Tensor: TypeAlias = NDArray[Any]

# By the model_type of config.json: llama.cpp's architecture, and its name for the tokenizer.
FAMILIES = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "qwen2": (gguf.MODEL_ARCH.QWEN2, "qwen2"),
    "qwen3": (gguf.MODEL_ARCH.QWEN3, "qwen2"),
}


def read_json(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))


def tensors_in(files: list[Path]) -> Iterator[tuple[str, Tensor]]:
    for file in files:
        with safe_open(file, framework="numpy") as tensors:
            for name in tensors.offset_keys():
                yield name, tensors.get_tensor(name).astype(np.float32)


class Model:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.weights = sorted(folder.glob("*.safetensors"))
        self.config = read_json(folder / "config.json")
        self.tokenizer = read_json(folder / "tokenizer.json")
        self.rope = self.config.get("rope_parameters") or self.config
        family = self.config["model_type"]
        # Other Llamas split their text differently, which would go unnoticed.
        other_llama = family == "llama" and "Digits" not in str(
            self.tokenizer["pre_tokenizer"]
        )
        if family not in FAMILIES or other_llama or not self.weights:
            sys.exit(
                f"{folder}: only safetensors of SmolLM2, Qwen2 and Qwen3 are converted; "
                "give any other model as a .gguf file"
            )
        self.architecture, self.splitter = FAMILIES[family]
        self.names = gguf.get_tensor_name_map(
            self.architecture, self.config["num_hidden_layers"]
        )

    def gguf_name(self, name: str) -> str:
        return str(self.names.get_name(name, try_suffixes=(".weight", ".bias")))

    def in_gguf_order(self, name: str, rows: Tensor) -> Tensor:
        """For Llama, llama.cpp rotates neighbouring rows of a head, and transformers its halves."""
        heads = {"q_proj": "num_attention_heads", "k_proj": "num_key_value_heads"}
        count = heads.get(name.split(".")[-2])
        if self.architecture != gguf.MODEL_ARCH.LLAMA or count is None:
            return rows
        halves = rows.reshape(self.config[count], 2, -1, *rows.shape[1:])
        return halves.swapaxes(1, 2).reshape(rows.shape)

    def add_shape(self, writer: gguf.GGUFWriter) -> None:
        config = self.config
        writer.add_block_count(config["num_hidden_layers"])
        writer.add_context_length(config["max_position_embeddings"])
        writer.add_embedding_length(config["hidden_size"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_head_count(config["num_attention_heads"])
        writer.add_head_count_kv(config["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_freq_base(self.rope["rope_theta"])
        if head_size := config.get("head_dim"):
            writer.add_key_length(head_size)
            writer.add_value_length(head_size)

    def add_vocabulary(self, writer: gguf.GGUFWriter) -> None:
        tokens = [f"[PAD{number}]" for number in range(self.config["vocab_size"])]
        kinds = [gguf.TokenType.UNUSED] * len(tokens)
        for text, number in self.tokenizer["model"]["vocab"].items():
            tokens[number], kinds[number] = text, gguf.TokenType.NORMAL
        for added in self.tokenizer["added_tokens"]:
            tokens[added["id"]] = added["content"]
            kinds[added["id"]] = (
                gguf.TokenType.CONTROL
                if added["special"]
                else gguf.TokenType.USER_DEFINED
            )
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(self.splitter)
        writer.add_token_list(tokens)
        writer.add_token_types(kinds)
        gguf.SpecialVocab(self.folder, load_merges=True).add_to_gguf(writer, quiet=True)

    def add_all(self, writer: gguf.GGUFWriter) -> None:
        self.add_shape(writer)
        self.add_vocabulary(writer)
        eight_bits = gguf.GGMLQuantizationType.Q8_0
        for name, tensor in tensors_in(self.weights):
            kind = eight_bits if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
            data = gguf.quantize(self.in_gguf_order(name, tensor), kind)
            writer.add_tensor(self.gguf_name(name), data, raw_dtype=kind)


class Adapter:
    def __init__(self, folder: Path) -> None:
        self.weights = folder / "adapter_model.safetensors"
        if not self.weights.is_file():
            sys.exit(f"{folder}: no adapter is here; `make finetune` writes one")
        self.config = read_json(folder / "adapter_config.json")

    def add_all(self, writer: gguf.GGUFWriter, model: Model) -> None:
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, self.config["lora_alpha"])
        for name, tensor in tensors_in([self.weights]):
            module, factor, _ = name.removeprefix("base_model.model.").rsplit(".", 2)
            adapted = f"{module}.weight"
            rows = (
                model.in_gguf_order(adapted, tensor) if factor == "lora_B" else tensor
            )
            writer.add_tensor(f"{model.gguf_name(adapted)}.{factor.lower()}", rows)


def converted(
    cache: Path,
    model: Model,
    sources: list[Path],
    fill: Callable[[gguf.GGUFWriter], None],
) -> Path:
    """The GGUF file of these sources. A batch can rely on it: other weights get another name."""
    versions = [(s.resolve(), s.stat().st_size, s.stat().st_mtime_ns) for s in sources]
    key = hashlib.sha256(repr(versions).encode() + Path(__file__).read_bytes())
    file = cache / f"{key.hexdigest()[:16]}.gguf"
    if not file.exists():
        print(f"Converting {sources[0].parent} to GGUF.", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(f".{os.getpid()}.part")
        writer = gguf.GGUFWriter(partial, gguf.MODEL_ARCH_NAMES[model.architecture])
        fill(writer)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        partial.rename(file)
    return file


def server_arguments(base: str, adapter: Adapter | None, cache: Path) -> list[object]:
    tuned_from = adapter.config["base_model_name_or_path"] if adapter else ""
    name, folder = hub.fetch(base or tuned_from)
    if adapter and name != tuned_from:
        sys.exit(f"The adapter was tuned from {tuned_from}, not from {name}.")
    model = Model(folder)
    weights = converted(cache, model, model.weights, model.add_all)
    if adapter is None:
        return ["--model", weights, "--alias", name]
    lora = converted(
        cache, model, [adapter.weights], lambda w: adapter.add_all(w, model)
    )
    return ["--model", weights, "--lora", lora, "--alias", f"{name}+{lora.stem[:8]}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--base", default="", help="a name on Hugging Face, or a folder"
    )
    parser.add_argument("--adapter", default="", help="a folder that finetune.py wrote")
    parser.add_argument("--cache", type=Path, required=True, help="for the GGUF files")
    options = parser.parse_args()
    try:
        adapter = Adapter(Path(options.adapter)) if options.adapter else None
        print(*server_arguments(options.base, adapter, options.cache), sep="\n")
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
