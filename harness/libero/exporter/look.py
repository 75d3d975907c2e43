"""What LIBERO's cameras draw: geoms, materials and lights. `../raw-look.ts` has the schema."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

SHAPES = {0: "plane", 2: "sphere", 3: "capsule", 4: "sphere", 5: "cylinder", 6: "box", 7: "mesh"}
TEXTURE_2D, TEXTURE_SKYBOX = 0, 2
# MuJoCo shows groups 0 to 2, and robosuite hides the colliders in geom group 0.
GEOM_GROUPS, SITE_GROUPS = (1, 2), (0, 1, 2)
# A geom of this colour takes its material's.
UNSET_RGBA = [0.5, 0.5, 0.5, 1.0]
# On a mesh with no texture coordinates, a normal that agrees less than this with its face's gives way to it.
SMOOTH_COSINE = 0.8
MAX_TEXTURE_SIDE = 2048


def _save(folder: Path, sources: list[Any], make: Callable[[], Any]) -> str:
    """Writes the array that `make` derives from `sources`, unless an earlier task has."""
    digest = hashlib.sha256()
    for source in sources:
        digest.update(str(source.shape).encode())
        digest.update(np.ascontiguousarray(source).data)
    path = folder / f"{digest.hexdigest()}.bin"
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_bytes(make().tobytes())
        partial.replace(path)
    return path.name


def _mesh(model: Any, mesh: int, folder: Path) -> dict[str, Any]:
    """The file has eight floats for each corner of each triangle: position, u and v, and normal."""
    faces = slice(model.mesh_faceadr[mesh], model.mesh_faceadr[mesh] + model.mesh_facenum[mesh])

    def at_corners(values: Any, starts: Any, indices: Any) -> Any:
        return np.take(values, starts[mesh] + indices[faces], axis=0)

    points = at_corners(model.mesh_vert, model.mesh_vertadr, model.mesh_face)
    normals = at_corners(model.mesh_normal, model.mesh_normaladr, model.mesh_facenormal)
    has_uv = bool(model.mesh_texcoordadr[mesh] >= 0)
    uv = np.zeros((len(points), 3, 2), np.float32)
    if has_uv:
        uv = at_corners(model.mesh_texcoord, model.mesh_texcoordadr, model.mesh_facetexcoord)

    def corners() -> Any:
        flat = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])[:, None]
        flat /= np.maximum(np.linalg.norm(flat, axis=2, keepdims=True), 1e-30)
        smooth = has_uv | ((normals * flat).sum(axis=2, keepdims=True) >= SMOOTH_COSINE)
        return np.concatenate([points, uv, np.where(smooth, normals, flat)], axis=2).astype("<f4")

    return {"file": _save(folder, [points, normals, uv], corners), "hasUv": has_uv}


def _texels(model: Any, texture: int) -> Any:
    is_old = hasattr(model, "tex_rgb")
    data = model.tex_rgb if is_old else model.tex_data
    channels = 3 if is_old else int(model.tex_nchannel[texture])
    height, width, start = (
        int(field[texture]) for field in (model.tex_height, model.tex_width, model.tex_adr)
    )
    return data[start : start + height * width * channels].reshape(height, width, channels)


def _texture(model: Any, texture: int, folder: Path) -> dict[str, Any]:
    """The file has rows of RGB bytes. A cube with six different faces has them one below another."""
    texels = _texels(model, texture)
    height, width, channels = texels.shape
    step = 1
    while width // step > MAX_TEXTURE_SIDE and height // step > 1:
        step *= 2
    height, width = height // step, width // step

    def shrunk() -> Any:
        rgb = texels[: height * step, : width * step, [0, 1, 2] if channels >= 3 else [0, 0, 0]]
        # It rounds as `halve` does in sim/render/imported/texels.ts.
        while len(rgb) > height:
            rgb = (rgb[:, ::2].astype(np.uint16) + rgb[:, 1::2] + 1) // 2
            rgb = (rgb[::2] + rgb[1::2] + 1) // 2
        return rgb.astype(np.uint8)

    is_cube = bool(model.tex_type[texture] != TEXTURE_2D)
    return {"file": _save(folder, [texels], shrunk), "width": width, "height": height, "isCube": is_cube}


def _material(model: Any, material: int, rgba: list[float], folder: Path) -> dict[str, Any]:
    if material < 0:
        return {"rgba": rgba, "emission": 0, "specular": 0.5, "shininess": 0.5, "reflectance": 0}
    # Since MuJoCo 3.2 a material has a texture for each role, and the second is its colour.
    roles = np.atleast_1d(model.mat_texid[material])
    texture = int(roles[1] if len(roles) > 1 else roles[0])
    result = {
        "rgba": model.mat_rgba[material].tolist() if rgba == UNSET_RGBA else rgba,
        "emission": float(model.mat_emission[material]),
        "specular": float(model.mat_specular[material]),
        "shininess": float(model.mat_shininess[material]),
        "reflectance": float(model.mat_reflectance[material]),
    }
    if texture >= 0:
        result["texture"] = {
            **_texture(model, texture, folder),
            "repeat": model.mat_texrepeat[material].tolist(),
            "isUniform": bool(model.mat_texuniform[material]),
        }
    return result


def _switches(env: Any) -> dict[int, dict[str, Any]]:
    """For each site that shows only while a knob is on: the knob's body, and the least such angle."""
    model = env.sim.model
    switches = {}
    for name in getattr(env, "visualization_sites_list", []):
        owner = env.get_object(name)
        angles = owner.object_properties.get("articulation", {}).get("default_turnon_ranges")
        if not angles or not owner.joints:
            continue
        knob = model.body_id2name(model.jnt_bodyid[model.joint_name2id(owner.joints[-1])])
        for site, _ in owner.object_properties["vis_site_names"].values():
            switches[model.site_name2id(site)] = {"body": knob, "from": float(min(angles))}
    return switches


def _geoms(env: Any, folder: Path) -> list[dict[str, Any]]:
    model = env.sim.model._model
    switches = _switches(env)
    geoms = []
    for kind, count, groups in (("geom", model.ngeom, GEOM_GROUPS), ("site", model.nsite, SITE_GROUPS)):
        for index in range(count):
            item = getattr(model, kind)(index)
            shape = int(item.type[0])
            if item.group[0] not in groups:
                continue
            if shape not in SHAPES:
                raise ValueError(f"the {kind} {item.name} is of MuJoCo's type {shape}, which cannot be drawn")
            material = _material(model, int(item.matid[0]), item.rgba.tolist(), folder)
            switch = switches.get(index) if kind == "site" else None
            material["rgba"][3] = 1 if switch else min(1, material["rgba"][3])
            if material["rgba"][3] <= 0:
                continue
            x, y, z = item.size.tolist()
            w, *axis = item.quat.tolist()
            geom = {
                "body": model.body(int(item.bodyid[0])).name,
                "pose": {"position": item.pos.tolist(), "orientation": [*axis, w]},
                "shape": SHAPES[shape],
                "size": {2: [x, x, x], 3: [x, x, y], 5: [x, x, y]}.get(shape, [x, y, z]),
                "material": material,
            }
            if geom["shape"] == "mesh":
                geom["mesh"] = _mesh(model, int(item.dataid[0]), folder)
            if switch:
                geom["switch"] = switch
            geoms.append(geom)
    return geoms


def _colours(ambient: Any, diffuse: Any, specular: Any) -> dict[str, Any]:
    return {"ambient": ambient.tolist(), "diffuse": diffuse.tolist(), "specular": specular.tolist()}


def _lights(model: Any, data: Any) -> list[dict[str, Any]]:
    lights = []
    for i in np.flatnonzero(model.light_active):
        light = _colours(model.light_ambient[i], model.light_diffuse[i], model.light_specular[i])
        light["direction"] = data.light_xdir[i].tolist()
        is_directional = (
            model.light_type[i] == 1 if hasattr(model, "light_type") else model.light_directional[i]
        )
        if not is_directional:
            light["spot"] = {
                "position": data.light_xpos[i].tolist(),
                "cutoff": float(np.radians(model.light_cutoff[i])),
                "exponent": float(model.light_exponent[i]),
                "attenuation": model.light_attenuation[i].tolist(),
            }
        lights.append(light)
    return lights


def _sky(model: Any) -> list[float]:
    boxes = np.flatnonzero(model.tex_type == TEXTURE_SKYBOX)
    if len(boxes) == 0:
        return [0, 0, 0]
    return [float(mean) / 255 for mean in _texels(model, boxes[0])[::8, ::8, :3].mean(axis=(0, 1))]


def export_look(env: Any, folder: Path) -> dict[str, Any]:
    """`env` is LIBERO's `ControlEnv`, after a reset. Meshes and textures go into `folder`."""
    model, data = env.env.sim.model._model, env.env.sim.data._data
    head = model.vis.headlight
    # Later versions of MuJoCo have more than one value for "on".
    is_on = head.active != 0
    return {
        "geoms": _geoms(env.env, folder),
        "lights": _lights(model, data),
        "headlight": _colours(*(is_on * part for part in (head.ambient, head.diffuse, head.specular))),
        "sky": _sky(model),
        "near": float(model.vis.map.znear * model.stat.extent),
    }
