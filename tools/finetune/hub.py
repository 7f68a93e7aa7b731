"""Finds a base model: in a folder of the user's, or on Hugging Face by name."""

import sys
from pathlib import Path

from huggingface_hub import snapshot_download

# Best first. Both are under Apache-2.0, and small enough to run and to tune on a CPU.
DEFAULT_MODELS = [
    "Qwen/Qwen2.5-Coder-1.5B-Instruct",
    "HuggingFaceTB/SmolLM2-360M-Instruct",
]
# No pickled weights and no code: nothing that is downloaded can run.
FILES = ["*.json", "*.jinja", "*.safetensors", "merges.txt"]


def fetch(name: str) -> tuple[str, Path]:
    """The model's name and folder. Without a name, the best default that can be had."""
    if name and Path(name).is_dir():
        return str(Path(name).resolve()), Path(name).resolve()
    for candidate in [name] if name else DEFAULT_MODELS:
        try:
            return candidate, Path(snapshot_download(candidate, allow_patterns=FILES))
        except Exception as error:  # noqa: BLE001  The hub's errors share no other base.
            cause = str(error).strip().partition("\n")[0]
            print(f"Cannot download {candidate}: {cause}", file=sys.stderr)
    sys.exit("Set BASE_MODEL to a model's name on Hugging Face, or to its folder.")
