"""A policy that lifts a red cube by sight, under GR00T's and LADDER's conventions as their own code has them.

It finds the cube in the main picture, hovers beside it with the hand turned, and grasps where the wrist
camera then puts it. A wrong flip, frame, offset or sign makes it miss.
"""

import numpy as np

QUARTER = np.pi / 2
# Franka's modified DH parameters: a, d and alpha. The last row leads to the flange.
PANDA = [
    (0, 0.333, 0),
    (0, 0, -QUARTER),
    (0, 0.316, QUARTER),
    (0.0825, 0, QUARTER),
    (-0.0825, 0.384, -QUARTER),
    (0, 0, QUARTER),
    (0.088, 0, QUARTER),
    (0, 0.107, 0),
]
CUBE_HEIGHT = 0.04


def pose(position=(0, 0, 0), turn=(0, 0, 0)):
    """A 4 x 4 matrix, from a position and a rotation vector."""
    angle = np.linalg.norm(turn)
    cross = np.cross(np.eye(3), np.divide(turn, angle or 1))
    matrix = np.eye(4)
    matrix[:3, :3] += np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross
    matrix[:3, 3] = position
    return matrix


def motion(start, end):
    """The shift and the small turn, along the base's axes, from one pose to another."""
    turn = end[:3, :3] @ start[:3, :3].T
    return np.r_[end[:3, 3] - start[:3, 3], (turn - turn.T)[[2, 0, 1], [1, 2, 0]] / 2]


def flange(joints):
    matrix = np.eye(4)
    for (a, d, alpha), angle in zip(PANDA, [*joints, 0], strict=True):
        matrix = matrix @ pose((a, 0, 0), (alpha, 0, 0)) @ pose((0, 0, d), (0, 0, angle))
    return matrix


def joints_for(target, joints):
    for _ in range(4):
        now = flange(joints)
        jacobian = np.stack([motion(now, flange(joints + 1e-5 * each)) for each in np.eye(7)], 1) / 1e-5
        joints = joints + np.linalg.pinv(jacobian) @ motion(now, target)
    return joints


# A camera looks along its z, with x to the right of the picture and y down.
MAIN = pose((1.1, 0, 0.75), (0, 0, QUARTER)) @ pose(turn=(np.arctan2(-0.72, 0.62) - QUARTER, 0, 0))
WRIST = pose((0.065, 0, -0.055), (0, -0.52, 0)) @ pose(turn=(0, 0, QUARTER))
DOWN = pose(turn=(0, 0, 0.3)) @ pose(turn=(np.pi, 0, 0))


def find_cube(image, camera, degrees):
    red, green, blue = np.moveaxis(image.astype(int), 2, 0)
    rows, columns = np.nonzero((red > 3 * green) & (red > 3 * blue))
    height, width, _ = image.shape
    if len(rows) == 0:
        return np.array([0.5, 0, CUBE_HEIGHT / 2])
    focal = height / 2 / np.tan(np.radians(degrees / 2))
    ray = camera[:3, :3] @ [columns.mean() + 0.5 - width / 2, rows.mean() + 0.5 - height / 2, focal]
    return camera[:3, 3] + ray * (CUBE_HEIGHT / 2 - camera[2, 3]) / ray[2]


class Lifter:
    """One episode. A hand's pose is that of the point between its pads, which open along y."""

    def __init__(self):
        self.stage, self.cube = 0, None

    def target(self, main, wrist, hand, openness):
        """The hand's next pose, and whether it is to be open."""
        if self.cube is None:
            self.cube = find_cube(main, MAIN, 45)
        offsets = [(-0.03, 0.06, 0.13), (0, 0, 0.08), (0, 0, 0), (0, 0, 0), (0, 0, 0.25)]
        arrived = np.linalg.norm(self.cube + offsets[self.stage] - hand[:3, 3]) < 0.008
        if self.stage < 4 and (openness < 0.7 if self.stage == 3 else arrived and openness > 0.9):
            self.stage += 1
            if self.stage == 1:
                self.cube = find_cube(wrist, hand @ WRIST, 75)
        return pose(self.cube + offsets[self.stage]) @ DOWN, self.stage < 3

    def ladder(self, observation):
        main, wrist = (observation["images"][name][49:175] for name in ("main", "wrist"))
        assert np.allclose(flange(observation["joints"]), observation["eef_pose"], atol=1e-3)
        pads = pose((0, 0, 0.168))
        target, is_open = self.target(main, wrist, observation["eef_pose"] @ pads, observation["gripper"])
        return {"pose": np.stack([target @ np.linalg.inv(pads)] * 8), "gripper": np.float32(is_open)}

    def libero(self, video, state):
        main, wrist = (video[name][0, -1, :, ::-1] for name in ("image", "wrist_image"))
        x, y, z, *turn = (state[name].item() for name in ("x", "y", "z", "roll", "pitch", "yaw"))
        hand = pose((x + 0.66, y, z - 0.9), turn)
        left, right = state["gripper"][0, 0]
        target, is_open = self.target(main, wrist, hand, (left - right) / 0.08)
        # Its client runs eight of the sixteen steps.
        command = motion(hand, target) / 8 / [0.0131, 0.0131, 0.0131, 0.15, 0.125, 0.13]
        row = zip(("x", "y", "z", "roll", "pitch", "yaw", "gripper"), [*command, is_open], strict=True)
        return {name: np.full((1, 16, 1), value, np.float32) for name, value in row}

    def droid(self, video, state):
        main, wrist = (video[name][0, -1] for name in ("exterior_image_1_left", "wrist_image_left"))
        joints = state["joint_position"][0, 0].astype(float)
        now = flange(joints)
        turned = now[:3, :3] @ [[0, 0, -1], [-1, 0, 0], [0, 1, 0]]
        assert np.allclose(state["eef_9d"][0, 0], [*now[:3, 3], *turned[0], *turned[1]], atol=1e-4)
        pads = pose((0, 0, 0.1034), (0, 0, -np.pi / 4))
        target, is_open = self.target(main, wrist, now @ pads, 1 - state["gripper_position"].item())
        return {
            "eef_9d": np.zeros((1, 40, 9), np.float32),
            "gripper_position": np.full((1, 40, 1), not is_open, np.float32),
            # Saved as .npy, a transposed array keeps its column order.
            "joint_position": np.tile(joints_for(target @ np.linalg.inv(pads), joints), (40, 1))[None]
            .astype(np.float32)
            .copy("F"),
        }
