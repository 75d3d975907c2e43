// Rigid motions as plain tuples, so that they go into records and messages as they are.
// Nothing that feeds a trajectory may use `Math.pow` or `**`: their bits differ between Node versions.

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

export interface Pose {
  readonly position: Vec3;
  readonly orientation: Quat;
}

/** In radians. */
export const DEGREE = Math.PI / 180;

export const ORIGIN: Vec3 = [0, 0, 0];
export const AXES: readonly [Vec3, Vec3, Vec3] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const UP = AXES[2];
export const NO_ROTATION: Quat = [0, 0, 0, 1];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, by: number): Vec3 => [a[0] * by, a[1] * by, a[2] * by];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / length(a));
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

/** Shortens a vector to at most `most`, keeping its direction. */
export function limit(a: Vec3, most: number): Vec3 {
  const size = Math.hypot(...a);
  return size > most ? scale(a, most / size) : a;
}

/** Brings an angle into [-period / 2, period / 2]. */
export const wrap = (angle: number, period = 2 * Math.PI): number =>
  angle - period * Math.round(angle / period);

export const conjugate = (q: Quat): Quat => [-q[0], -q[1], -q[2], q[3]];

export const multiply = (a: Quat, b: Quat): Quat => [
  a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
  a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
  a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
  a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
];

/** Written out in numbers, as it is called thousands of times a step, and each tuple between would be garbage. */
export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + x * q[3] + (q[1] * z - q[2] * y),
    v[1] + y * q[3] + (q[2] * x - q[0] * z),
    v[2] + z * q[3] + (q[0] * y - q[1] * x),
  ];
}

/** The rotation about `vector` by its length. */
export function fromRotationVector(vector: Vec3): Quat {
  const angle = length(vector);
  if (angle === 0) return NO_ROTATION;
  const by = Math.sin(angle / 2) / angle;
  return [vector[0] * by, vector[1] * by, vector[2] * by, Math.cos(angle / 2)];
}

/** The shortest rotation, in world axes, that takes `from` to `to`, as a rotation vector. */
export function rotationBetween(from: Quat, to: Quat): Vec3 {
  const [x, y, z, w] = multiply(to, conjugate(from));
  const sine = length([x, y, z]);
  if (sine === 0) return ORIGIN;
  return scale([x, y, z], ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine);
}

export const aboutZ = (angle: number): Quat => fromRotationVector([0, 0, angle]);

/** The rotation about a unit vector. Adding 0 turns -0 into 0, so that about z it has the same bits as `aboutZ`. */
export const aboutAxis = (axis: Vec3, angle: number): Quat =>
  fromRotationVector([axis[0] * angle + 0, axis[1] * angle + 0, axis[2] * angle + 0]);

/** A hand's orientation when it points straight down. At yaw 0 the fingers close along the world's y. */
export const pointingDown = (yaw: number): Quat => multiply(aboutZ(yaw), [1, 0, 0, 0]);

/** The heading of the frame's x axis, seen from above. */
export function yawOf(q: Quat): number {
  const [x, y] = rotate(q, AXES[0]);
  return Math.atan2(y, x);
}

/**
 * Poses from this literal often live as long as a scene, so V8 puts all of them in its old generation, which is slow to
 * collect. Code that makes hundreds of poses a step writes its own literal.
 */
export const at = (position: Vec3, orientation: Quat = NO_ROTATION): Pose => ({ position, orientation });

export const samePose = (a: Pose, b: Pose): boolean =>
  a.position.every((value, i) => value === b.position[i]) &&
  a.orientation.every((value, i) => value === b.orientation[i]);

/** The same poses, with the objects of `before` for those that have not moved. The steps of a long episode then share them. */
export const sharingUnmoved = (poses: readonly Pose[], before: readonly Pose[] = []): Pose[] =>
  poses.map((pose, i) => (before[i] && samePose(before[i], pose) ? before[i] : pose));

export const toWorld = (frame: Pose, point: Vec3): Vec3 =>
  add(frame.position, rotate(frame.orientation, point));

export const toLocal = (frame: Pose, point: Vec3): Vec3 =>
  rotate(conjugate(frame.orientation), subtract(point, frame.position));

export const compose = (frame: Pose, local: Pose): Pose => ({
  position: toWorld(frame, local.position),
  orientation: multiply(frame.orientation, local.orientation),
});

export const invert = (pose: Pose): Pose => at(toLocal(pose, ORIGIN), conjugate(pose.orientation));

/** Moves a pose by a translation and a rotation vector, both in world axes. */
export const displace = (pose: Pose, shift: Vec3, turn: Vec3): Pose => ({
  position: add(pose.position, shift),
  orientation: multiply(fromRotationVector(turn), pose.orientation),
});
