// Poses as 4 x 4 matrices, row by row.
import { Matrix4, Quaternion } from "three";
import { AXES, type Pose, type Quat, rotate } from "../../sim/pose.ts";

/** A network's output is never exactly a rotation, but one with an entry that is off by more than this is none. */
const TOLERANCE = 0.2;

export function toMatrix({ position, orientation }: Pose): number[] {
  const columns = [...AXES.map((axis) => rotate(orientation, axis)), position];
  return [...[0, 1, 2].flatMap((row) => columns.map((column) => column[row])), 0, 0, 0, 1];
}

/** A matrix that holds no rotation gives a quaternion of zero, which fails the episode. */
export function fromMatrix(matrix: readonly number[]): Pose {
  const { x, y, z, w } = new Quaternion()
    .setFromRotationMatrix(new Matrix4().fromArray(matrix).transpose())
    .normalize();
  const pose: Pose = { position: [matrix[3], matrix[7], matrix[11]], orientation: [x, y, z, w] };
  const isFar = toMatrix(pose).some((value, i) => i < 12 && Math.abs(value - matrix[i]) > TOLERANCE);
  const none: Quat = [0, 0, 0, 0];
  return isFar ? { ...pose, orientation: none } : pose;
}
