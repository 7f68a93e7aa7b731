"""Tunes a LoRA adapter on the pairs that `pairs` wrote. Run again, it goes on from its last checkpoint."""

import argparse
import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import hub
import peft
import torch
import transformers

# The label of a token that the loss leaves out.
IGNORED = -100

Example = dict[str, list[int]]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("pairs", type=Path, help="the folder that `pairs` wrote")
    add("--output", type=Path, required=True, help="the adapter's folder")
    add("--base", default="", help="a name on Hugging Face, or a folder")
    add("--epochs", type=float, default=3, help="passes over the pairs")
    add("--steps", type=int, default=-1, help="this many steps, instead of --epochs")
    add("--batch", type=int, default=4, help="pairs in one step")
    add("--rate", type=float, default=2e-4, help="the highest learning rate")
    add("--rank", type=int, default=8, help="of the adapter's matrices")
    add("--max-tokens", type=int, default=2048, help="longer pairs are left out")
    add("--max-validation", type=int, default=200, help="pairs to measure the loss on")
    add("--save-every", type=int, default=20, help="steps between checkpoints")
    add("--seed", type=int, default=1, help="for the order and the first weights")
    return parser.parse_args()


def read_examples(file: Path, tokenizer: Any, max_tokens: int) -> list[Example]:
    """The loss covers the reply alone: the model is never asked to write a prompt."""
    examples = []
    with file.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                question, answer = json.loads(line)["messages"]
            except (KeyError, TypeError, ValueError):
                sys.exit(f"{file}:{number}: expected a prompt and its reply in JSON")
            opening = tokenizer.apply_chat_template(
                [question],
                add_generation_prompt=True,
                enable_thinking=False,
                tokenize=False,
            )
            prompt = tokenizer.encode(opening, add_special_tokens=False)
            reply = tokenizer.encode(answer["content"], add_special_tokens=False)
            reply.append(tokenizer.eos_token_id)
            if len(prompt) + len(reply) <= max_tokens:
                labels = [IGNORED] * len(prompt) + reply
                examples.append({"input_ids": prompt + reply, "labels": labels})
    if not examples:
        sys.exit(f"{file}: no pair of at most {max_tokens} tokens; fuzz for longer")
    return examples


def checkpoint_folder(options: argparse.Namespace, examples: list[Example]) -> Path:
    """Named by all that shapes the training, so that only the same training is resumed."""
    settings = {k: v for k, v in vars(options).items() if not isinstance(v, Path)}
    key = hashlib.sha256(json.dumps([settings, examples]).encode()).hexdigest()
    return Path(options.output) / "checkpoints" / key[:16]


def last_checkpoint(folder: Path) -> str | None:
    """The trainer's state is written last, so a checkpoint without it was interrupted."""
    states = sorted(
        folder.glob("*/trainer_state.json"), key=lambda f: f.stat().st_mtime
    )
    return str(states[-1].parent) if states else None


def train(options: argparse.Namespace, folder: Path) -> tuple[Any, dict[str, Any]]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    training, validation = (
        read_examples(options.pairs / name, tokenizer, options.max_tokens)
        for name in ("training.jsonl", "validation.jsonl")
    )
    validation = validation[: options.max_validation]
    checkpoints = checkpoint_folder(options, training)

    transformers.set_seed(options.seed)
    half = torch.cuda.is_available() and torch.cuda.is_bf16_supported()
    base = transformers.AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.bfloat16 if half else torch.float32
    )
    # Recorded in the adapter, by which the server finds the base model again.
    base.name_or_path = options.base
    lora = peft.LoraConfig(
        task_type="CAUSAL_LM",
        r=options.rank,
        lora_alpha=2 * options.rank,
        lora_dropout=0.05,
        target_modules=["q_proj", "v_proj"],
    )
    model = peft.get_peft_model(base, lora)
    arguments = transformers.TrainingArguments(
        output_dir=str(checkpoints),
        num_train_epochs=options.epochs,
        max_steps=options.steps,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        gradient_accumulation_steps=options.batch,
        learning_rate=options.rate,
        lr_scheduler_type="cosine",
        warmup_steps=0.03,
        bf16=half,
        seed=options.seed,
        logging_steps=1,
        save_steps=options.save_every,
        save_total_limit=2,
        prediction_loss_only=True,
        dataloader_pin_memory=False,
        disable_tqdm=True,
    )
    trainer = transformers.Trainer(
        model, arguments, train_dataset=training, eval_dataset=validation
    )

    # A new adapter changes nothing, so this is the base model's loss.
    before = trainer.evaluate()["eval_loss"]
    resumed = last_checkpoint(checkpoints)
    if resumed:
        print(f"Resuming from {resumed}.", file=sys.stderr)
    trainer.train(resume_from_checkpoint=resumed)
    return model, {
        "device": arguments.device.type,
        "training_pairs": len(training),
        "validation_pairs": len(validation),
        "training_loss": [s["loss"] for s in trainer.state.log_history if "loss" in s],
        "validation_loss_before": before,
        "validation_loss_after": trainer.evaluate()["eval_loss"],
    }


def tune(options: argparse.Namespace) -> None:
    sources = json.loads((options.pairs / "pairs.json").read_bytes())["sources"]
    options.base, folder = hub.fetch(options.base)
    model, figures = train(options, folder)
    model.save_pretrained(options.output, save_embedding_layers=False)
    record = {"format": 1, "base": options.base, "sources": sources, **figures}
    (options.output / "training.json").write_text(json.dumps(record, indent=1) + "\n")
    shutil.rmtree(options.output / "checkpoints")
    print(
        f"Validation loss: {figures['validation_loss_before']:.3f} before, "
        f"{figures['validation_loss_after']:.3f} after. The adapter is in {options.output}.",
        file=sys.stderr,
    )


if __name__ == "__main__":
    try:
        tune(parse_options())
    except OSError as error:
        sys.exit(str(error))
