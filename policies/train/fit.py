"""Fits the policy to samples, and exports it as ONNX."""

import argparse
from pathlib import Path

import torch
from camera import Camera
from dataset import MAIN_SIDE, SAMPLE, WRIST_SIDE, Records, Samples
from loop import export, fit, image
from network import FINE, MAX_SHIFT, MAX_TURN, TURNS, Exported, Network, heading, turned
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss, pad, smooth_l1_loss

BATCH = 96
# Marks are off by one of these deviations, in metres on the table, so the wrist camera counts for more.
MARK_ERRORS = torch.tensor([0.0015, 0.0025, 0.004, 0.007])
# Further than this from the goal, the wrist camera has little to say.
IN_VIEW = 0.12


def mirrored(batch: Samples) -> Samples:
    """Left for right."""
    signs = ([1, -1, 1, -1, 1, -1, 1, 1, 1], [1, -1, 1, -1, 1, 1], [1, -1, 1, -1], [1, -1, 1, -1, 1])
    numbers = (column * torch.tensor(sign) for column, sign in zip(batch[2:], signs, strict=True))
    return Samples(batch.wrist.flip(2), batch.depth.flip(2), *numbers)


def losses(network: Network, batch: Samples) -> dict[str, Tensor]:
    batch = mirrored(batch) if torch.rand(1) < 0.5 else batch
    count = len(batch.state)
    # Random gains on each colour, so that shape counts for more.
    wrist = (
        batch.wrist.permute(0, 3, 1, 2) * torch.empty(count, 3, 1, 1).uniform_(0.8 / 127.5, 1.2 / 127.5) - 1
    )
    error = MARK_ERRORS[torch.randint(len(MARK_ERRORS), (count, 1))] * torch.randn(count, 2)
    turn = batch.target[:, 3:]
    shown = turn.clamp(TURNS[0], TURNS[-1])
    guess = network(
        wrist, batch.depth, batch.state, batch.mark + pad(error, (0, 4)), shown + 0.02 * torch.randn(count, 1)
    )

    cosine, sine = heading(batch.state)
    way = turned(batch.target[:, :3] - batch.state[:, :3], cosine, -sine)
    wanted = turned(batch.actions[..., :4], cosine[:, None], -sine[:, None]) / torch.tensor(
        [MAX_SHIFT] * 3 + [MAX_TURN]
    )
    taught = batch.actions[..., 4] != 0
    # A teacher that has let go only rises, which says nothing of the marks.
    aimed = (way[:, :2] != 0).any(1)
    reaching = batch.mark[:, 4] > 0
    # A long object looks the same after half a turn and a cube after a quarter, so the turn itself jumps with
    # the picture, and is slow to learn. These are smooth, and the turn follows from them.
    axes = turn * torch.tensor([2, 4])
    return {
        "way": 3
        * smooth_l1_loss(torch.asinh(guess.way / FINE)[aimed], torch.asinh(way / FINE)[aimed], beta=0.05),
        "turn": 0.7 * cross_entropy(guess.turns, (-0.5 * ((TURNS - shown) / 0.07).square()).softmax(1)),
        "axes": 2 * mse_loss(guess.axes[reaching], torch.cat([axes.cos(), axes.sin()], 1)[reaching]),
        "motion": 4 * smooth_l1_loss(guess.motion[taught], wanted[taught], beta=0.02),
        "grip": 2
        * binary_cross_entropy_with_logits(guess.grip[taught], (batch.actions[..., 4] > 0).float()[taught]),
    }


def weights(samples: Records) -> Tensor:
    """How often each sample is drawn: most if the goal is in view, and the hand has a turn to make."""
    target, state = samples.column("target"), samples.column("state")
    distance = (target[:, :2] - state[:, :2]).norm(dim=1)
    weight: Tensor = 1 + ((distance > 0) & (distance < IN_VIEW)) * (1.0 + 2 * (target[:, 3].abs() > 0.15))
    return weight


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("steps", type=int)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--camera", type=Path, required=True)
    parser.add_argument("--resume", type=Path)
    parser.add_argument("--rate", type=float, default=3e-3)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    camera, network, samples = Camera(), Network(), Records(arguments.samples, SAMPLE)
    camera.load_state_dict(torch.load(arguments.camera))
    if arguments.resume:
        network.load_state_dict(torch.load(arguments.resume))
    order = iter(torch.multinomial(weights(samples), arguments.steps * BATCH, True).reshape(-1, BATCH))
    fit(
        network,
        lambda: losses(network, Samples(*samples.batch(next(order)))),
        arguments.steps,
        arguments.rate,
    )
    torch.save(network.state_dict(), arguments.out.with_suffix(".pt"))

    inputs = {
        "main": image(MAIN_SIDE),
        "prompt": image(MAIN_SIDE),
        "main_depth": torch.ones(2, MAIN_SIDE, MAIN_SIDE),
        "wrist": image(WRIST_SIDE),
        "wrist_depth": torch.ones(2, WRIST_SIDE, WRIST_SIDE),
    }
    sizes = {"position": 3, "orientation": 4, "opening": 1, "gripper": 1}
    inputs |= {name: torch.zeros(2, size) for name, size in sizes.items()}
    export(Exported(camera, network), inputs, "ee_delta", arguments.out)


if __name__ == "__main__":
    main()
