"""Writes a tiny model and adapter with random weights, and prints what transformers predicts with them.

Usage: tiny_model.py FAMILY FOLDER
"""

import json
import sys
from pathlib import Path

import peft
import torch
import transformers

PROMPT = list(range(1000, 1024))


def main(family: str, folder: Path) -> None:
    torch.manual_seed(1)
    tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(
        "HuggingFaceTB/SmolLM2-135M-Instruct"
    )
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(tokenizer),
        hidden_size=128,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=32,
        bos_token_id=tokenizer.bos_token_id,
        eos_token_id=tokenizer.eos_token_id,
        tie_word_embeddings=True,
        # Large enough for a misplaced row to change the prediction.
        initializer_range=0.12,
    )
    base = transformers.AutoModelForCausalLM.from_config(config)
    base.save_pretrained(folder / "base")
    tokenizer.save_pretrained(folder / "base")
    base.name_or_path = str((folder / "base").resolve())
    lora = peft.LoraConfig(
        target_modules=["q_proj", "v_proj"], init_lora_weights=False, lora_alpha=32
    )
    model = peft.get_peft_model(base, lora).eval()
    model.save_pretrained(folder / "adapter", save_embedding_layers=False)

    scores = model(torch.tensor([PROMPT])).logits[0, -1].log_softmax(-1)
    json.dump({"prompt": PROMPT, "logprobs": scores.tolist()}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
