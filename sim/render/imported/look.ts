// How an imported scene looks. This file and mesh.ts need nothing of Node, so a browser can draw a look too.
import { bodyFrame } from "../../frames.ts";
import { jointShare } from "../../joints.ts";
import type { Pose, Vec3 } from "../../pose.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";

/** Red, green and blue from 0 to 1. As in OpenGL's fixed pipeline, they are lit and shown with no gamma. */
export type Rgb = readonly [number, number, number];

/** One mesh with one material. */
export interface Part {
  /** An index into `framePoses`, and the mesh's pose in that frame. */
  frame: number;
  pose: Pose;
  /** The hash of an asset that `decodeMesh` reads. */
  mesh: string;
  /** The hash of a JPEG, which repeats, has v = 0 at its top row, and multiplies the lit colour. */
  texture?: string;
  color: Rgb;
  opacity: number;
  /** The share of its colour that it has with no light. */
  emission: number;
  specular: number;
  /** The exponent of its highlight. */
  shininess: number;
  /** Its faces that look along its z axis, all at this height, add a reflection of the scene. At most one part has it. */
  mirror?: { height: number; reflectance: number };
  /** It shows only while the joint of the body with this frame is at least `from` radians or metres from shut. */
  switch?: { frame: number; from: number };
}

export interface LightColors {
  ambient: Rgb;
  diffuse: Rgb;
  specular: Rgb;
}

export interface Light extends LightColors {
  /** The unit vector along which it shines. */
  direction: Vec3;
  /** Absent for a light at infinity. `cutoff` is half the cone, in radians. */
  spot?: { position: Vec3; cutoff: number; exponent: number; attenuation: Vec3 };
}

export interface Look {
  /** The hashes of all meshes and textures. */
  assets: string[];
  parts: Part[];
  lights: Light[];
  /** Shines along the axis of whichever camera is drawn. */
  headlight: LightColors;
  sky: Rgb;
  /** Metres from a camera to its near plane. */
  near: number;
}

export function isSwitchedOn(part: Pick<Part, "switch">, spec: WorldSpec, { bodies }: WorldState): boolean {
  if (!part.switch) return true;
  const body = part.switch.frame - bodyFrame(spec.robot, 0);
  const joint = spec.bodies[body]?.joint;
  if (!joint) return false;
  return jointShare(joint, bodies[joint.parent], bodies[body]) * joint.travel >= part.switch.from;
}
