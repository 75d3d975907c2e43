"""Fits a LoRA adapter to chat exports: python tune.py ADAPTER DATASET STEPS pictures|blind"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow.parquet as parquet
import torch
from loop import fit
from peft import LoraConfig, get_peft_model
from smolvlm import END, Message, SmolVlm, shown
from torch import Tensor
from torch.nn.functional import cross_entropy

# The examples of each config in a batch. Causal questions take longer to make, and to read.
BATCH = {"subtask_states_chat": 8, "causal_chat": 1}
RATE = 5e-4
RANK = 16
# The upper 20 of the language model's 30 layers. Gradients need not go further back.
TUNED = r".*text_model\.layers\.[12]\d\..*_proj"

Example = tuple[Message, str]


def example_of(row: dict[str, Any]) -> Example:
    """Of the answer, only the JSON on its last line is learned, and not the reasoning before it."""
    user, assistant = (turn["content"] for turn in row["messages"])
    files = iter(row["images"])
    message = [part["text"] if part["type"] == "text" else next(files)["bytes"] for part in user]
    # Spaced as the prompts show it.
    return message, json.dumps(json.loads(assistant[0]["text"].splitlines()[-1]))


def epochs(folder: Path) -> Iterator[Example]:
    files = sorted(folder.glob("train-*.parquet"))
    examples = [example_of(row) for file in files for row in parquet.read_table(file).to_pylist()]
    while True:
        yield from random.sample(examples, len(examples))


def main(out: str, dataset: str, steps: str, sight: str) -> None:
    torch.manual_seed(0)
    random.seed(0)
    model = SmolVlm(Path(out).parent / "features")
    adapted = get_peft_model(model.network, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=TUNED))
    streams = {config: epochs(Path(dataset, config)) for config in BATCH}

    def loss_of(examples: list[Example]) -> Tensor:
        targets = [model.tokens(f" {answer}{END}") for _, answer in examples]
        sequences = [model.embedded(shown(message, sight), answer) for message, answer in examples]
        logits = model.next_token_logits(sequences, [len(each) for each in targets])
        return cross_entropy(logits, torch.cat(targets), reduction="sum") / sum(BATCH.values())

    def losses() -> dict[str, Tensor]:
        return {name: loss_of([next(streams[name]) for _ in range(size)]) for name, size in BATCH.items()}

    fit(adapted, losses, int(steps), RATE)
    adapted.save_pretrained(out, save_embedding_layers=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
