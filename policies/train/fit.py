"""Fits the network to samples, and exports it as ONNX."""

import argparse
import sys
import time
from pathlib import Path

import torch
from dataset import IMAGE, Samples, load
from network import FINE, FINE_TURN, MAX_SHIFT, MAX_TURN, Exported, Network, heading, turned
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss, smooth_l1_loss

BATCH = 128
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.05
# Few samples have a turn to make before a grasp, so those are drawn this many times as often.
TURNING_WEIGHT = 4
REPORT_EVERY = 500
# A teacher that is only rising aims at this height or above, which says nothing of the marks.
RISING = 0.179


def recolour(wrist: Tensor) -> Tensor:
    """Float images with random gains on each channel, so that shape counts for more than colour."""
    gains = torch.empty(len(wrist), 1, 1, 3).uniform_(0.85 / 255, 1.15 / 255)
    return (wrist * gains).permute(0, 3, 1, 2)


def losses(network: Network, batch: Samples) -> dict[str, Tensor]:
    goal, offset, axes, motion, grip = network(batch.marks, recolour(batch.wrist), batch.state)
    cosine, sine = heading(batch.state)
    way = turned(batch.target - torch.nn.functional.pad(batch.state[:, :3], (0, 1)), cosine, -sine)
    wanted = turned(batch.actions[..., :4], cosine[:, None], -sine[:, None]) / torch.tensor(
        [MAX_SHIFT] * 3 + [MAX_TURN]
    )
    taught = batch.actions[..., 4] != 0
    aimed = batch.target[:, 2] < RISING
    # A long thing looks the same after half a turn and a cube after a quarter, so the turn itself jumps with
    # the picture, and is never learned from scratch. These are smooth, and the turn follows from them.
    turn = way[:, 3:] * torch.tensor([2, 4])
    reaching = batch.marks[:, 4] > 0
    # L1 picks one of two equally good turns, where a square loss would average them into none.
    return {
        "goal": smooth_l1_loss(goal[aimed] / FINE, batch.target[aimed, :3] / FINE, beta=0.2),
        "offset": smooth_l1_loss(
            offset, torch.asinh(way / torch.tensor([FINE] * 3 + [FINE_TURN])), beta=0.05
        ),
        "axes": 4 * mse_loss(axes[reaching], torch.cat([turn.cos(), turn.sin()], 1)[reaching]),
        "motion": 3 * smooth_l1_loss(motion[taught], wanted[taught], beta=0.02),
        "grip": binary_cross_entropy_with_logits(grip[taught], (batch.actions[..., 4] > 0).float()[taught]),
    }


def fit(network: Network, samples: Samples, steps: int) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    turning = (samples.target[:, 3].abs() > FINE_TURN) & (samples.marks[:, 4] > 0)
    order = torch.multinomial(1 + (TURNING_WEIGHT - 1.0) * turning, steps * BATCH, True).reshape(steps, BATCH)
    totals: dict[str, float] = {}
    start = time.monotonic()
    for step in range(1, steps + 1):
        rows = order[step - 1]
        parts = losses(network, Samples(*(column[rows] for column in samples)))
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        totals = {name: totals.get(name, 0) + loss.item() / REPORT_EVERY for name, loss in parts.items()}
        if step % REPORT_EVERY == 0:
            report = ", ".join(f"{name} {loss:.3f}" for name, loss in totals.items())
            print(f"step {step} of {steps}, {time.monotonic() - start:.0f} s: {report}", file=sys.stderr)
            totals = {}


def export(network: Network, path: Path) -> None:
    images = {name: torch.zeros((2, *IMAGE), dtype=torch.uint8) for name in ("main", "prompt", "wrist")}
    sizes = {"position": 3, "orientation": 4, "opening": 1, "gripper": 1}
    inputs = images | {name: torch.zeros(2, size) for name, size in sizes.items()}
    torch.onnx.export(
        Exported(network).eval(),
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        output_names=["ee_delta"],
        dynamic_axes={name: {0: "N"} for name in [*inputs, "ee_delta"]},
        # The newer exporter writes the exporting machine's file paths into the model.
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("steps", type=int)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--resume", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network = Network()
    if arguments.resume:
        network.load_state_dict(torch.load(arguments.resume))
    fit(network, load(arguments.samples), arguments.steps)
    torch.save(network.state_dict(), arguments.out.with_suffix(".pt"))
    export(network, arguments.out)


if __name__ == "__main__":
    main()
