import {
  at,
  compose,
  dot,
  fromRotationVector,
  invert,
  NO_ROTATION,
  type Pose,
  rotationBetween,
  scale,
} from "./pose.ts";
import type { JointSpec } from "./spec.ts";

/** A jointed body's pose in its parent's frame, at a share of its travel. */
export function jointPose(joint: JointSpec, share: number): Pose {
  const motion = scale(joint.axis, share * joint.travel);
  if (joint.type === "slide") return at(motion);
  return compose(at(joint.anchor, fromRotationVector(motion)), at(scale(joint.anchor, -1)));
}

/** How far a jointed body is from shut, as a share of its travel. */
export function jointShare(joint: JointSpec, parent: Pose, child: Pose): number {
  const { position, orientation } = compose(invert(parent), child);
  return (
    dot(joint.type === "slide" ? position : rotationBetween(NO_ROTATION, orientation), joint.axis) /
    joint.travel
  );
}
