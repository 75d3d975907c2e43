"""Writes a compiled MuJoCo model back as MJCF, with only what physics needs and no outside file.

Every value is the compiled one, so a later MuJoCo builds the same model, whatever its defaults are and
however it weighs a mesh.
"""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import mujoco
import numpy as np

GEOM_TYPES = {0: "plane", 2: "sphere", 3: "capsule", 4: "ellipsoid", 5: "cylinder", 6: "box", 7: "mesh"}
JOINT_TYPES = {0: "free", 2: "slide", 3: "hinge"}
GEOM_FIELDS = "pos quat contype conaffinity condim priority friction solmix solref solimp margin gap".split()
OPTIONS = "timestep gravity density viscosity impratio iterations tolerance noslip_iterations".split()
CAMERAS = ["agentview", "robot0_eye_in_hand"]
TOOL_SITE = "gripper0_grip_site"


def child(parent: Element, tag: str, **values: Any) -> Element:
    def text(value: Any) -> str:
        return value if isinstance(value, str) else " ".join(map(str, np.ravel(value)))

    return SubElement(parent, tag, {key: text(value) for key, value in values.items()})


def fields(model: Any, prefix: str, index: int, names: list[str]) -> dict[str, Any]:
    return {name: getattr(model, f"{prefix}_{name}")[index] for name in names}


def add_joint(model: Any, body: Element, index: int) -> None:
    dof, kind = model.jnt_dofadr[index], JOINT_TYPES[model.jnt_type[index]]
    values = {
        **fields(model, "jnt", index, ["stiffness", "margin"]),
        **fields(model, "dof", dof, ["armature", "damping", "frictionloss"]),
        "solreflimit": model.jnt_solref[index],
        "solimplimit": model.jnt_solimp[index],
        "solreffriction": model.dof_solref[dof],
        "solimpfriction": model.dof_solimp[dof],
    }
    if kind != "free":
        position = model.jnt_qposadr[index]
        values.update(fields(model, "jnt", index, ["pos", "axis"]))
        values.update(ref=model.qpos0[position], springref=model.qpos_spring[position])
    if model.jnt_limited[index]:
        values["range"] = model.jnt_range[index]
    child(body, "joint", name=model.joint(index).name, type=kind, **values)


def add_collider(model: Any, body: Element, assets: Element, index: int) -> None:
    kind = GEOM_TYPES[model.geom_type[index]]
    shape = {"size": model.geom_size[index]}
    if kind == "mesh":
        mesh = model.geom_dataid[index]
        first = model.mesh_vertadr[mesh]
        shape = {"mesh": f"collider {len(assets)}"}
        child(
            assets,
            "mesh",
            name=shape["mesh"],
            vertex=model.mesh_vert[first : first + model.mesh_vertnum[mesh]],
        )
    child(body, "geom", type=kind, **shape, **fields(model, "geom", index, GEOM_FIELDS))


def add_bodies(model: Any, root: Element) -> list[Element]:
    bodies = [child(root, "worldbody")]
    for i in range(1, model.nbody):
        pose = fields(model, "body", i, ["pos", "quat"])
        body = child(bodies[model.body_parentid[i]], "body", name=model.body(i).name, **pose)
        inertia = {"mass": model.body_mass[i], "diaginertia": model.body_inertia[i]}
        child(body, "inertial", pos=model.body_ipos[i], quat=model.body_iquat[i], **inertia)
        bodies.append(body)
    return bodies


def add_actuator(model: Any, actuators: Element, index: int) -> None:
    values = fields(model, "actuator", index, ["gear", "gainprm", "biasprm", "ctrlrange"])
    if model.actuator_forcelimited[index]:
        values["forcerange"] = model.actuator_forcerange[index]
    joint = model.joint(model.actuator_trnid[index][0]).name
    child(
        actuators,
        "general",
        joint=joint,
        biastype=["none", "affine"][model.actuator_biastype[index]],
        **values,
    )


def physics_model(model: Any, regions: list[str]) -> str:
    """`regions` names the sites to keep."""
    if model.neq or model.ntendon or model.npair or model.nexclude:
        raise ValueError(
            "its model has constraints, tendons or contact pairs, which tableloop does not import"
        )
    root = Element("mujoco")
    child(root, "compiler", angle="radian", inertiafromgeom="false", autolimits="true")
    options = {name: getattr(model.opt, name) for name in OPTIONS}
    child(root, "option", cone=["pyramidal", "elliptic"][model.opt.cone], **options)
    assets = child(root, "asset")
    bodies = add_bodies(model, root)
    for i in range(model.njnt):
        add_joint(model, bodies[model.jnt_bodyid[i]], i)
    for i in np.flatnonzero(model.geom_contype | model.geom_conaffinity).tolist():
        add_collider(model, bodies[model.geom_bodyid[i]], assets, i)
    for name in [TOOL_SITE, *regions]:
        i = mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_SITE, name)
        if i >= 0:
            child(
                bodies[model.site_bodyid[i]], "site", name=name, **fields(model, "site", i, ["pos", "quat"])
            )
    for name in CAMERAS:
        i = model.camera(name).id
        child(
            bodies[model.cam_bodyid[i]],
            "camera",
            name=name,
            **fields(model, "cam", i, ["pos", "quat", "fovy"]),
        )
    actuators = child(root, "actuator")
    for i in range(model.nu):
        add_actuator(model, actuators, i)
    return tostring(root, encoding="unicode")
