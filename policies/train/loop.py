"""The training loop and the export that the networks share."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from muon import Muon
from torch import Tensor, nn

WEIGHT_DECAY = 0.05


def hidden_weights(network: nn.Module) -> list[Tensor]:
    """The matrices and filters of all but the embeddings and the narrowest layers."""
    return [
        weight
        for layer in network.modules()
        for weight in layer.parameters(recurse=False)
        if not isinstance(layer, nn.Embedding) and weight.dim() > 1 and min(weight.shape[:2]) >= 16
    ]


def fit(
    network: nn.Module,
    losses: Callable[[], dict[str, Tensor]],
    steps: int,
    rate: float = 3e-3,
    with_muon: bool = False,
    reports: int = 20,
) -> None:
    """`losses` draws a batch. Their sum is minimised, over one cycle of the learning rate."""
    torch.set_flush_denormal(True)
    hidden = hidden_weights(network) if with_muon else []
    muon = Muon(hidden, WEIGHT_DECAY)
    others = [weight for weight in network.parameters() if not any(weight is each for each in hidden)]
    optimiser = torch.optim.AdamW(others, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.06, anneal_strategy="linear"
    )
    report_every = max(1, steps // reports)
    totals: dict[str, float] = {}
    start = time.monotonic()
    network.train()
    for step in range(1, steps + 1):
        parts = losses()
        network.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        muon.step(optimiser.param_groups[0]["lr"])
        schedule.step()
        totals = {name: totals.get(name, 0) + loss.item() / report_every for name, loss in parts.items()}
        if step % report_every == 0:
            report = ", ".join(f"{name} {loss:.3f}" for name, loss in totals.items())
            print(f"step {step} of {steps}, {time.monotonic() - start:.0f} s: {report}", file=sys.stderr)
            totals = {}
    network.eval()


def image(side: int) -> Tensor:
    return torch.zeros((2, side, side, 3), dtype=torch.uint8)


def export(
    model: nn.Module, inputs: dict[str, Tensor], outputs: str | list[str], path: Path, batched: bool = True
) -> None:
    """The first axis of every tensor can have any length. Unless it is a batch, each has its own."""
    names = [outputs] if isinstance(outputs, str) else outputs
    torch.onnx.export(
        model.eval(),
        tuple(each.clone() for each in inputs.values()),
        path,
        input_names=list(inputs),
        output_names=names,
        dynamic_axes={name: {0: "N" if batched else f"{name}_count"} for name in [*inputs, *names]},
        # The newer exporter writes the exporting machine's file paths into the model.
        dynamo=False,
    )
