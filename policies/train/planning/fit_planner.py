"""Fits the planner: python fit_planner.py OUT.onnx STEPS CLASSES.json WORDS.pt [EARLIER.pt] < EXAMPLES"""

import itertools
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from loop import export, fit
from planner import ABSENT, BLANK, FIRST_WORD, UNKNOWN, Exported, Inputs, Planner
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

BATCH = 48
# This many batches are read at once and sorted by size, so that little of a batch is padding.
SORTED_BATCHES = 64
NEIGHBOURS = 8
# The shares of words that become a near word or any word, and of classes that the detector is made to doubt.
NEAR_SHARE, ANY_SHARE, DOUBT_SHARE = 0.02, 0.01, 0.04
STRAY, NO_CLASS = -1, -1

Batch = dict[str, Tensor]


def padded(rows: list[Any], fill: int) -> Tensor:
    arrays = [np.array(row) for row in rows]
    batch = np.full((len(rows), *np.max([each.shape for each in arrays], 0)), fill, np.result_type(*arrays))
    for target, each in zip(batch, arrays, strict=True):
        target[tuple(map(slice, each.shape))] = each
    return torch.from_numpy(batch)


def batches(indices: dict[str, int]) -> Iterator[Batch]:
    while examples := [json.loads(line) for line in itertools.islice(sys.stdin, BATCH * SORTED_BATCHES)]:
        for example in examples:
            example["words"] = [indices.get(word, UNKNOWN) for word in example["words"]]
            example["hasWord"], example["hasSlot"] = (
                [1] * len(example["words"]),
                [1] * len(example["supports"]),
            )
        examples.sort(key=lambda each: (min(len(each["choices"]) // 4, 3), len(each["words"])))
        for start in random.sample(range(0, len(examples), BATCH), SORTED_BATCHES):
            chosen = examples[start : start + BATCH]
            yield {
                name: padded([each[name] for each in chosen], NO_CLASS if name in ("choices", "names") else 0)
                for name in chosen[0]
            }


def garbled(words: Tensor, neighbours: Tensor, count: int) -> Tensor:
    lot, is_word = torch.rand(words.shape), words >= FIRST_WORD
    anything = torch.randint(FIRST_WORD, count, words.shape).masked_fill(
        torch.rand(words.shape) < 0.3, UNKNOWN
    )
    common = (words - FIRST_WORD).clamp(0, len(neighbours) - 1)
    near = neighbours[common, torch.randint(NEIGHBOURS, words.shape)] + FIRST_WORD
    words = torch.where(is_word & (lot < NEAR_SHARE) & (words < FIRST_WORD + len(neighbours)), near, words)
    return torch.where((words == STRAY) | (is_word & (lot > 1 - ANY_SHARE)), anything, words)


def doubted(classes: Tensor, count: int) -> Tensor:
    """Probabilities, of which a few go in part to a wrong class. The table has no class."""
    wrong = (torch.rand(classes.shape) < DOUBT_SHARE) * 0.9 * torch.rand(classes.shape)
    right, other = (
        one_hot(each, count).float() for each in (classes.clamp(min=0), torch.randint_like(classes, count))
    )
    return right.lerp(other, wrong[..., None]) * (classes != NO_CLASS)[..., None]


def with_vocabulary(path: Path, words: list[str]) -> None:
    """Lets the model take its words as text."""
    model = onnx.load(path)
    lookup = onnx.helper.make_node(
        "LabelEncoder",
        ["text"],
        ["words"],
        domain="ai.onnx.ml",
        keys_strings=["", *words],
        values_int64s=[BLANK, *range(FIRST_WORD, FIRST_WORD + len(words))],
        default_int64=UNKNOWN,
    )
    model.graph.node.insert(0, lookup)
    model.graph.input[0].CopyFrom(
        onnx.helper.make_tensor_value_info("text", onnx.TensorProto.STRING, ["words_count"])
    )
    model.opset_import.append(onnx.helper.make_opsetid("ai.onnx.ml", 2))
    onnx.save(model, path)


def main(out: str, steps: str, classes_file: str, words_file: str, resume: str | None = None) -> None:
    torch.manual_seed(0)
    random.seed(0)
    classes, table = json.loads(Path(classes_file).read_text()), torch.load(words_file)
    words, vectors, common = table["words"], table["vectors"], table["common"]
    kinds, colors = len(classes["kinds"]), len(classes["colors"])
    neighbours = (vectors[:common] @ vectors.T).topk(NEIGHBOURS + 1).indices[:, 1:]
    stream = batches({"": BLANK, "#": STRAY} | {word: FIRST_WORD + i for i, word in enumerate(words)})

    def inputs_of(batch: Batch) -> Inputs:
        return Inputs(
            garbled(batch["words"], neighbours, FIRST_WORD + len(words)),
            doubted(batch["classes"][..., 0], kinds),
            doubted(batch["classes"][..., 1], colors),
            batch["supports"],
            batch["features"].float(),
            batch["summary"],
            batch["wordBits"],
            batch["slotBits"],
        )

    sample = inputs_of(next(stream))
    network = Planner(vectors, common, kinds, colors, sample.features.shape[2], len(classes["verbs"]))

    if resume:
        network.load_state_dict(torch.load(resume))

    def losses() -> dict[str, Tensor]:
        batch = next(stream)
        verbs, chosen = batch["choices"].unbind(2)
        absent = ABSENT * (1 - torch.cat([batch["hasWord"], batch["hasSlot"]], 1))
        word, slot, verb, kind, color = (
            logits[verbs != NO_CLASS] for logits in network(inputs_of(batch), absent, chosen.clamp(min=0))
        )
        fitting, names, chosen, verbs = (
            each[verbs != NO_CLASS] for each in (batch["fitting"], batch["names"], chosen, verbs)
        )
        return {
            "word": cross_entropy(word, chosen),
            "slot": -(slot.log_softmax(1) + ABSENT * (1 - fitting)).logsumexp(1).mean(),
            "verb": cross_entropy(verb, verbs),
            "kind": 0.3 * cross_entropy(kind, names[:, 0], ignore_index=NO_CLASS),
            "color": 0.1 * cross_entropy(color, names[:, 1], ignore_index=NO_CLASS),
        }

    fit(network, losses, int(steps), 1.2e-3 if resume else 3e-3, with_muon=True)
    torch.save(network.state_dict(), Path(out).with_suffix(".pt"))
    scene, progress = [each[0].float() for each in sample[1:5]], [each[0, 0].float() for each in sample[5:]]
    example = dict(zip(Inputs._fields, [sample.words[0], *scene, *progress], strict=True))
    export(Exported(network), example, [*Exported.OUTPUTS], Path(out), batched=False)
    with_vocabulary(Path(out), words)


if __name__ == "__main__":
    main(*sys.argv[1:])
