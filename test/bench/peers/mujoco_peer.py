"""Bare MuJoCo on our scene. Its hand follows the path that ours took, with no agent or goal check."""

import json
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from typing import Any

import mujoco
import numpy as np
from mujoco_model import Json, build
from worker import IMAGE_SIDE, Episode, Image, choose_software_egl_device, serve

PLACED_WITHIN = 0.02
"""Metres from where the same object ended in our simulator."""


class Cameras:
    """Draws both cameras into the same two arrays: colour alone, and turned upright by a view, not a copy."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self.context)
        self.scene = mujoco.MjvScene(model, maxgeom=model.ngeom)
        self.scene.flags[:] = 0
        self.scene.flags[mujoco.mjtRndFlag.mjRND_CULL_FACE] = 1
        self.options = mujoco.MjvOption()
        self.camera = mujoco.MjvCamera()
        self.camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        self.viewport = mujoco.MjrRect(0, 0, IMAGE_SIDE, IMAGE_SIDE)
        self.images = np.zeros((2, IMAGE_SIDE, IMAGE_SIDE, 3), np.uint8)

    def draw(self, data: Any) -> Image:
        for index, image in enumerate(self.images):
            self.camera.fixedcamid = index
            everything = mujoco.mjtCatBit.mjCAT_ALL
            mujoco.mjv_updateScene(self.model, data, self.options, None, self.camera, everything, self.scene)
            # The table comes first. Ours casts no shadow, and as decor, neither does this one.
            self.scene.geoms[0].category = mujoco.mjtCatBit.mjCAT_DECOR
            mujoco.mjr_render(self.viewport, self.scene, self.context)
            mujoco.mjr_readPixels(image, None, self.viewport, self.context)
        return self.images[:, ::-1]


@lru_cache(maxsize=1)
def graphics() -> Any:
    choose_software_egl_device()
    context = mujoco.GLContext(IMAGE_SIDE, IMAGE_SIDE)
    context.make_current()
    return context


@lru_cache(maxsize=1)
def load(file: str, cameras: bool) -> tuple[Json, Any, Cameras | None]:
    scene = json.loads(Path(file).read_text())
    model = build(scene, cameras)
    return scene, model, Cameras(model) if cameras and graphics() else None


def play(file: str, cameras: bool, shadows: bool, steps: int | None = None, **_: Any) -> Episode:
    scene, model, views = load(file, cameras)
    if views:
        views.scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = shadows
    targets, links = np.array(scene["targets"]), np.array(scene["links"])
    targets[:, 3:6] = np.unwrap(targets[:, 3:6], axis=0)
    steps = steps or len(targets) - 1
    ticks = scene["physicsHz"] // scene["controlHz"]
    data = mujoco.MjData(model)
    data.qpos[: model.nu] = targets[0]
    if views:
        # Whatever the driver leaves until a model's first frame is part of building the scene.
        mujoco.mj_forward(model, data)
        views.draw(data)

    frames = []
    start = perf_counter()
    for step in range(1, steps + 1):
        data.ctrl = targets[step]
        if views:
            data.mocap_pos, data.mocap_quat = links[step, :, :3], links[step, :, 3:]
        mujoco.mj_step(model, data, ticks)
        if views:
            images = views.draw(data)
            if step in (1, steps // 2, steps):
                frames.append(list(images.copy()))
    seconds = perf_counter() - start

    misses = [np.linalg.norm(data.body(body["name"]).xpos - body["end"]) for body in scene["bodies"]]
    return Episode(steps, seconds, bool(max(misses) < PLACED_WITHIN), frames)


if __name__ == "__main__":
    serve(play, ["mujoco-core"])
