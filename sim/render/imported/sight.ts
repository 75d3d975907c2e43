// Where a camera sees each part, directly and in the mirror, and how fine a mesh it needs there.
import { Box2, Matrix4, Plane, Quaternion, Vector2, Vector3 } from "three";
import type { Calibration, ImageSize } from "../../camera.ts";
import { framePoses } from "../../frames.ts";
import type { Pose } from "../../pose.ts";
import type { WorldSpec, WorldState } from "../../spec.ts";
import type { LoadedMesh } from "./loaded.ts";
import { isSwitchedOn, type Part } from "./look.ts";

/** How many pixels a simpler mesh may lie from the original, seen directly and in the mirror. */
const MAX_ERROR = { direct: 0.35, reflected: 1.5 };
/** An imported scene keeps this size's meshes in smaller pictures. A policy that learned on LIBERO's can tell coarser ones. */
const LEAST_SIDE = 256;
/** Resting bodies tremble in their last digits. Poses are drawn to this many steps a metre, so that those count as still. */
const POSE_STEPS = 1 << 16;

export interface PartView {
  part: number;
  /** From the mesh to the camera's frame. */
  matrix: Matrix4;
  /** The pixels that it may touch. Its edges are even. */
  area: Box2;
  /** No point of it is deeper. */
  farthest: number;
  /** The index of the mesh's level to draw. */
  level: number;
}

export interface Views {
  /** From the world to the camera's frame. */
  toCamera: Matrix4;
  /** Undefined for a part that is out of sight. */
  parts: (PartView | undefined)[];
}

export interface Sight {
  camera: Calibration;
  direct: Views;
  /** `plane` is in the camera's frame, and faces away from the camera. */
  mirror?: Views & { part: number; area: Box2; plane: Plane; reflectance: number };
}

const [position, orientation, UNSCALED] = [new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];

export const matrixOf = (pose: Pose, to = new Matrix4()): Matrix4 =>
  to.compose(position.fromArray(pose.position), orientation.fromArray(pose.orientation), UNSCALED);

function roundedMatrixOf(pose: Pose): Matrix4 {
  const round = (value: number): number => Math.round(value * POSE_STEPS) / POSE_STEPS;
  const [[x, y, z], turn] = [pose.position, pose.orientation];
  orientation.set(round(turn[0]), round(turn[1]), round(turn[2]), round(turn[3])).normalize();
  return new Matrix4().compose(position.set(round(x), round(y), round(z)), orientation, UNSCALED);
}

export const evenAreaOf = ({ width, height }: ImageSize): Box2 =>
  new Box2(new Vector2(), new Vector2(width + (width % 2), height + (height % 2)));

const corners = Array.from({ length: 8 }, () => new Vector3());
const BOX_EDGES = corners.flatMap((corner, i) =>
  [1, 2, 4].filter((bit) => i & bit).map((bit) => [corner, corners[i - bit]]),
);
const [crossing, pixel, local, toView, covered] = [
  new Vector3(),
  new Vector2(),
  new Matrix4(),
  new Matrix4(),
  new Box2(),
];

function cover({ x, y, z }: Vector3, { fx, fy, cx, cy }: Calibration): void {
  covered.expandByPoint(pixel.set(cx + (fx * x) / z, cy + (fy * y) / z));
}

/** Puts a mesh's box in `corners`, and the pixels of what is beyond the near plane in `covered`. */
function projectBox({ bounds }: LoadedMesh, camera: Calibration, near: number): void {
  covered.makeEmpty();
  let inFront = 0;
  for (let i = 0; i < 8; i++) {
    const corner = corners[i]
      .set(bounds[0][i & 1], bounds[1][(i >> 1) & 1], bounds[2][i >> 2])
      .applyMatrix4(toView);
    if (corner.z < near) continue;
    cover(corner, camera);
    inFront++;
  }
  if (inFront > 0 && inFront < 8)
    for (const [from, to] of BOX_EDGES)
      if (from.z >= near !== to.z >= near)
        cover(crossing.lerpVectors(from, to, (near - from.z) / (to.z - from.z)), camera);
  covered.expandByScalar(1);
  covered.min.divideScalar(2).floor().multiplyScalar(2);
  covered.max.divideScalar(2).ceil().multiplyScalar(2);
}

/** As much of a loaded look as it takes to find its parts. */
interface Sighted {
  look: { parts: Pick<Part, "frame" | "pose" | "switch" | "mirror">[]; near: number };
  parts: { mesh: LoadedMesh }[];
}

export function sightOf(
  spec: WorldSpec,
  { look, parts }: Sighted,
  state: WorldState,
  camera: Calibration,
): Sight {
  const frames = framePoses(spec, state).map(roundedMatrixOf);
  const enlargement = spec.imported ? Math.max(1, LEAST_SIDE / Math.max(camera.width, camera.height)) : 1;
  const focalLength = enlargement * Math.max(camera.fx, camera.fy);
  const viewsOf = (toCamera: Matrix4, within: Box2, maxError: number): Views => {
    const fromFrames = frames.map((frame) => new Matrix4().multiplyMatrices(toCamera, frame));
    const views = look.parts.map((described, part) => {
      if (!isSwitchedOn(described, spec, state)) return undefined;
      const { mesh } = parts[part];
      toView.multiplyMatrices(fromFrames[described.frame], matrixOf(described.pose, local));
      projectBox(mesh, camera, look.near);
      const { min, max } = covered.intersect(within);
      if (!(min.x < max.x && min.y < max.y)) return undefined;
      let [nearest, farthest] = [Number.POSITIVE_INFINITY, 0];
      for (const { z } of corners) {
        nearest = Math.min(nearest, z);
        farthest = Math.max(farthest, z);
      }
      const allowed = (maxError * nearest) / focalLength;
      const level = Math.max(
        0,
        mesh.levels.findLastIndex(({ error }) => error <= allowed),
      );
      return { part, matrix: toView.clone(), area: covered.clone(), farthest, level };
    });
    return { toCamera, parts: views };
  };

  const direct = viewsOf(matrixOf(camera.pose).invert(), evenAreaOf(camera), MAX_ERROR.direct);
  const part = look.parts.findIndex(({ mirror }) => mirror);
  const [view, mirror] = [direct.parts[part], look.parts[part]?.mirror];
  if (!view || !mirror) return { camera, direct };
  const plane = new Plane(new Vector3(0, 0, -1), mirror.height).applyMatrix4(view.matrix);
  if (plane.constant >= 0) return { camera, direct };
  const flip = new Matrix4().makeScale(1, 1, -1).setPosition(0, 0, 2 * mirror.height);
  const reflect = view.matrix.clone().multiply(flip).multiply(view.matrix.clone().invert());
  const reflected = viewsOf(reflect.multiply(direct.toCamera), view.area, MAX_ERROR.reflected);
  reflected.parts[part] = undefined;
  return {
    camera,
    direct,
    mirror: { ...reflected, part, area: view.area, plane, reflectance: mirror.reflectance },
  };
}
