"""Builds a MuJoCo model from one of our scenes, as scene.js describes it."""

from typing import Any

import mujoco
import numpy as np
from worker import IMAGE_SIDE

Json = dict[str, Any]

SHADOW_MAP_SIDE = 512
SHADOW_REACH = 0.7
SHADOW_CENTRE = np.array([0.4, 0, 0])
"""Shadows fall in the same square as ours."""
AMBIENT, DIRECT = 0.62, 0.42
"""MuJoCo adds light in sRGB and we add it linearly. These give about our brightness."""
SLEEP_SPEED = 0.005
"""Metres a second below which a body falls asleep: five times the default, so it sleeps sooner."""
STIFF_CONTACT = [0.99, 0.999, 0.001, 0.5, 2]
"""At the default impedance, 40 N sinks the fingers deep into a light object."""

# Collision bits: the hand's parts meet everything but each other.
SOLID = {"contype": 1, "conaffinity": 3, "group": 3}
HAND_SOLID = {"contype": 2, "conaffinity": 0, "group": 3}
DRAWN = {"contype": 0, "conaffinity": 0, "density": 0}


def placed(pose: Json) -> Json:
    x, y, z, w = pose["orientation"]
    return {"pos": pose["position"], "quat": [w, x, y, z]}


def add_mesh(spec: Any, **attributes: Any) -> Json:
    name = f"mesh{len(spec.meshes)}"
    spec.add_mesh(name=name, **attributes)
    return {"type": mujoco.mjtGeom.mjGEOM_MESH, "meshname": name}


def collider(spec: Any, shape: Json) -> Json:
    kinds = mujoco.mjtGeom
    match shape["type"]:
        case "box":
            return {"type": kinds.mjGEOM_BOX, "size": np.divide(shape["size"], 2)}
        case "sphere":
            return {"type": kinds.mjGEOM_SPHERE, "size": [shape["radius"], 0, 0]}
        case "cylinder":
            return {"type": kinds.mjGEOM_CYLINDER, "size": [shape["radius"], shape["height"] / 2, 0]}
        case "capsule":
            return {"type": kinds.mjGEOM_CAPSULE, "size": [shape["radius"], shape["span"] / 2, 0]}
        case _:
            return add_mesh(spec, uservert=np.ravel(shape["points"]))


def add_solids(spec: Any, body: Any, solids: list[Json], friction: float, bits: Json) -> None:
    for solid in solids:
        geom = body.add_geom(**collider(spec, solid["shape"]), **placed(solid["pose"]), **bits)
        geom.friction[0] = friction
        geom.solref[0] = 2 * spec.option.timestep
        geom.solimp = STIFF_CONTACT


def add_looks(spec: Any, body: Any, meshes: list[Json]) -> None:
    for mesh in meshes:
        shape = add_mesh(
            spec,
            uservert=mesh["positions"],
            usernormal=mesh["normals"],
            usertexcoord=mesh.get("uvs", []),
            userface=mesh["corners"],
            inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
        )
        material = "table" if "uvs" in mesh else "matt"
        body.add_geom(**shape, **DRAWN, material=material, rgba=[*mesh["color"], 1])


def add_weightless(parent: Any, settings: Json, **attributes: Any) -> Any:
    inertia = {"mass": settings["mass"], "inertia": [settings["inertia"]] * 3, "ipos": [0, 0, 0]}
    return parent.add_body(**inertia, **attributes, explicitinertial=True, gravcomp=1)


def add_servo(spec: Any, body: Any, kind: Any, axis: Any, gains: Json) -> str:
    name = f"servo{len(spec.actuators)}"
    body.add_joint(name=name, type=kind, axis=axis, damping=gains["damping"])
    motor = spec.add_actuator(target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    motor.set_to_position(kp=gains["stiffness"])
    motor.forcerange = [-gains["most"], gains["most"]]
    return name


def add_hand(spec: Any, hand: Json, fingers: Json) -> list[Any]:
    """The palm's joints are x, y, z, yaw, pitch and roll. A slide for each finger follows them."""
    slide, hinge = mujoco.mjtJoint.mjJNT_SLIDE, mujoco.mjtJoint.mjJNT_HINGE
    palm = add_weightless(spec.worldbody, hand)
    add_solids(spec, palm, [hand["solid"]], fingers["friction"], HAND_SOLID)
    for axis in np.eye(3):
        add_servo(spec, palm, slide, axis, hand["linear"])
    for axis in np.eye(3)[::-1]:
        add_servo(spec, palm, hinge, axis, hand["angular"])
    parts, slides = [palm], []
    for side, solid in zip(fingers["sides"], fingers["solids"], strict=True):
        parts.append(add_weightless(palm, fingers))
        add_solids(spec, parts[-1], [solid], fingers["friction"], HAND_SOLID)
        slides.append(add_servo(spec, parts[-1], slide, [0, side, 0], {**fingers, "most": fingers["force"]}))
    linkage = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1=slides[0], name2=slides[1])
    linkage.data[:5] = [0, 1, 0, 0, 0]
    return parts


def add_camera(body: Any, camera: Json) -> None:
    x, y, z, w = camera["pose"]["orientation"]
    # A half turn about x, since MuJoCo's cameras look along -z with y up.
    body.add_camera(pos=camera["pose"]["position"], quat=[-x, w, z, -y], fovy=np.degrees(camera["fov"]))


def add_stage(spec: Any, looks: Json) -> None:
    """The light, the materials and the quality of the picture."""
    visual = spec.visual
    visual.global_.offwidth = visual.global_.offheight = IMAGE_SIDE
    visual.quality.offsamples = 0
    visual.quality.shadowsize = SHADOW_MAP_SIDE
    spec.stat.extent = 1
    spec.stat.center = SHADOW_CENTRE
    visual.map.shadowclip = SHADOW_REACH
    visual.map.znear, visual.map.zfar = looks["near"], looks["far"]
    visual.headlight.ambient = [AMBIENT] * 3
    visual.headlight.diffuse = visual.headlight.specular = [0] * 3
    toward = np.array(looks["light"]["direction"])
    spec.worldbody.add_light(
        type=mujoco.mjtLightType.mjLIGHT_DIRECTIONAL,
        pos=SHADOW_CENTRE + 2 * toward,
        dir=-toward,
        diffuse=[DIRECT] * 3,
        specular=[0] * 3,
    )
    side = looks["texture"]["side"]
    texture = spec.add_texture(name="table", type=mujoco.mjtTexture.mjTEXTURE_2D, width=side, height=side)
    texture.data = np.repeat(np.array(looks["texture"]["greys"], np.uint8), 3).tobytes()
    spec.add_material(name="table", specular=0).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = "table"
    spec.add_material(name="matt", specular=0)


def build(scene: Json, cameras: bool) -> Any:
    """Without cameras, the model has nothing that is only drawn."""
    spec = mujoco.MjSpec()
    spec.option.timestep = 1 / scene["physicsHz"]
    spec.option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    spec.option.sleep_tolerance = SLEEP_SPEED
    world = spec.worldbody
    # A plane is MuJoCo's cheapest collider, and nothing comes near the table's edge.
    world.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[1, 1, 1], **SOLID).friction[0] = scene["friction"]
    parts = add_hand(spec, scene["hand"], scene["fingers"])
    for item in scene["bodies"]:
        parts.append(world.add_body(name=item["name"], **placed(item["pose"])))
        parts[-1].add_freejoint()
        add_solids(spec, parts[-1], item["solids"], item["friction"], SOLID)

    if cameras:
        looks = scene["looks"]
        add_stage(spec, looks)
        add_looks(spec, world, looks["fixed"])
        for link in looks["links"]:
            add_looks(spec, world.add_body(mocap=True), link)
        for part, meshes in zip(parts, looks["parts"], strict=True):
            add_looks(spec, part, meshes)
        add_camera(world, looks["cameras"]["main"])
        add_camera(parts[0], looks["cameras"]["wrist"])

    model = spec.compile()
    for item in scene["bodies"]:
        for geom in spec.body(item["name"]).geoms:
            geom.density *= item["mass"] / model.body(item["name"]).mass[0]
    model = spec.compile()
    for item in scene["bodies"]:
        body = model.body(item["name"])
        turning = body.dofadr[0] + 3
        model.dof_damping[turning : turning + 3] = item["angularDamping"] * body.inertia.mean()
    return model
