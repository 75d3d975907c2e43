// Finds the bodies of an exported model: each object's root, and each part that a joint moves.

import { InputError } from "../../sim/errors.ts";
import { jointPose } from "../../sim/joints.ts";
import { inherited } from "../../sim/mujoco/model.ts";
import { mujoco, vectorAt } from "../../sim/mujoco/mujoco.ts";
import {
  at,
  compose,
  conjugate,
  invert,
  type Pose,
  type Quat,
  scale,
  subtract,
  toLocal,
} from "../../sim/pose.ts";
import type { Solid } from "../../sim/shapes.ts";
import type { BodySpec, JointSpec } from "../../sim/spec.ts";
import type { ExportedTask } from "./exported.ts";
import type { PosedModel } from "./posed-model.ts";

export interface Bodies {
  specs: BodySpec[];
  /** For each, its MuJoCo body, and the turn from that one's frame to its own. */
  sources: { id: number; name: string; turn: Quat }[];
  /** The index of the body that a MuJoCo body moves with, if any. */
  indexOf(id: number): number | undefined;
}

/** Any shape but a sphere or a cylinder is described by its bounding box. */
function solidOf(posed: PosedModel, geom: number, frame: Pose): Solid {
  const { model } = posed;
  const { mjGEOM_SPHERE, mjGEOM_CYLINDER } = mujoco().mjtGeom;
  const pose = compose(invert(frame), posed.poseOf("geom", geom));
  const [radius, halfHeight] = vectorAt(model.geom_size, geom);
  if (model.geom_type[geom] === mjGEOM_SPHERE.value) return { shape: { type: "sphere", radius }, pose };
  if (model.geom_type[geom] === mjGEOM_CYLINDER.value)
    return { shape: { type: "cylinder", radius, height: 2 * halfHeight }, pose };
  const [centre, halfSize] = [vectorAt(model.geom_aabb, 2 * geom), vectorAt(model.geom_aabb, 2 * geom + 1)];
  return { shape: { type: "box", size: scale(halfSize, 2) }, pose: compose(pose, at(centre)) };
}

function jointOf({ model, data, origin }: PosedModel, joint: number, parent: number, frame: Pose): JointSpec {
  const [lower, upper] = model.jnt_range.subarray(2 * joint);
  const isSlide = model.jnt_type[joint] === mujoco().mjtJoint.mjJNT_SLIDE.value;
  return {
    type: isSlide ? "slide" : "hinge",
    parent,
    axis: toLocal(at([0, 0, 0], frame.orientation), vectorAt(data.xaxis, joint)),
    anchor: toLocal(frame, subtract(vectorAt(data.xanchor, joint), origin)),
    // A joint with no limits can go half a turn before its pose repeats.
    travel: (Math.abs(lower) > Math.abs(upper) ? lower : upper) || Math.PI,
    resistance: model.dof_frictionloss[model.jnt_dofadr[joint]],
  };
}

/** A root's frame has the world's axes in the first start. A part's frame is the same as its parent's when its joint is at 0. */
export function findBodies(posed: PosedModel, objects: ExportedTask["objects"]): Bodies {
  const { model, data } = posed;
  const roots = new Map(objects.map(({ name, body }) => [posed.bodyId(body), name]));
  const indices = new Map<number, number>();
  const bodies: Bodies = { specs: [], sources: [], indexOf: (id) => inherited(model, indices, id) };
  for (let id = 1; id < model.nbody; id++) {
    const [parent, joints, name] = [bodies.indexOf(id), model.body_jntnum[id], posed.bodyName(id)];
    if (!roots.has(id) && (parent === undefined || joints === 0)) continue;
    const index = model.body_jntadr[id];
    const isFree = model.jnt_type[index] === mujoco().mjtJoint.mjJNT_FREE.value;
    if (joints > 1 || (joints === 1 && isFree !== roots.has(id)))
      throw new InputError(`"${name}" has joints that tableloop cannot import`);
    const { position, orientation } = posed.bodyPose(id);
    const mass = joints === 0 ? null : model.body_subtreemass[id];
    const spec: BodySpec = {
      name: roots.get(id) ?? name,
      pose: at(position),
      mass,
      friction: 0,
      angularDamping: 0,
      solids: [],
      visuals: [],
    };
    if (parent !== undefined) {
      const frame = bodies.specs[parent].pose;
      spec.joint = jointOf(posed, index, parent, frame);
      spec.pose = compose(
        frame,
        jointPose(spec.joint, data.qpos[model.jnt_qposadr[index]] / spec.joint.travel),
      );
    }
    indices.set(id, bodies.specs.push(spec) - 1);
    bodies.sources.push({ id, name, turn: conjugate(orientation) });
  }
  for (let geom = 0; geom < model.ngeom; geom++) {
    const spec = bodies.specs[bodies.indexOf(model.geom_bodyid[geom]) ?? -1];
    if (!spec) continue;
    spec.solids.push(solidOf(posed, geom, spec.pose));
    spec.friction = Math.max(spec.friction, model.geom_friction[3 * geom]);
  }
  return bodies;
}
