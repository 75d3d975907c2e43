// A mesh's surface, to measure against. Real meshes have holes and flipped faces, so outside means within sight.
import { MeshoptSimplifier } from "meshoptimizer";
import { TriangleMesh } from "../../../sim/open-world.ts";
import {
  add,
  cross,
  fromRotationVector,
  length,
  normalize,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../../sim/pose.ts";

/** Metres by which the triangles are simplified. */
const ERROR = 0.0001;
const STEPS = [0, 1, -1];
/** Turned a little, so that no line of sight slips along the edges of a mesh that is drawn on a grid. */
const SIGHT_LINES = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z])))
  .slice(1)
  .map((direction) => rotate(fromRotationVector([0.011, 0.017, 0.023]), normalize(direction)));
const SOLID_CELL = 0.008;
const TRIANGLES_SAMPLED = 300;
/** A closed mesh has a few too, where its faces cross. */
const SHARE_OF_BACKS = 0.03;

export const normalOf = ([a, b, c]: readonly Vec3[]): Vec3 => cross(subtract(b, a), subtract(c, a));

/** Owns memory of Rapier's, until `free`. */
export class Surface {
  readonly triangles: Vec3[][] = [];
  readonly #mesh: TriangleMesh;
  /** For each cell of a grid, the largest ball known that lies inside. */
  readonly #solidBalls = new Map<string, { centre: Vec3; radius: number }>();

  /** Takes x, y and z for each corner of each triangle. The simplifier must be ready. */
  constructor(corners: readonly number[]) {
    const positions = Float32Array.from(corners);
    const welded = MeshoptSimplifier.generatePositionRemap(positions, 3);
    const [indices] = MeshoptSimplifier.simplify(welded, positions, 3, 0, ERROR, ["ErrorAbsolute"]);
    const pointAt = (i: number): Vec3 => [corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]];
    for (let i = 0; i < indices.length; i += 3)
      this.triangles.push([...indices.subarray(i, i + 3)].map(pointAt));
    if (indices.length === 0) throw new Error("its triangles have no area. Export it again");
    this.#mesh = new TriangleMesh(positions, indices);
  }

  distanceTo(point: Vec3): number {
    return this.#mesh.distanceTo(point);
  }

  isOutside(point: Vec3): boolean {
    return SIGHT_LINES.some((line) => !this.#mesh.isHitFrom(point, line));
  }

  /** Whether a point is outside, and further than `margin` away. */
  isClearOf(point: Vec3, margin: number): boolean {
    // Rays are slow, and most points are near one that was found to be deep inside.
    const cell = point.map((value) => Math.floor(value / SOLID_CELL)).join();
    const ball = this.#solidBalls.get(cell);
    if (ball && length(subtract(point, ball.centre)) < ball.radius + margin) return false;
    const radius = this.distanceTo(point);
    if (radius <= margin) return false;
    if (this.isOutside(point)) return true;
    if (radius > (ball?.radius ?? 0)) this.#solidBalls.set(cell, { centre: point, radius });
    return false;
  }

  /** Whether either side of a triangle can be seen face on, as a shut book's pages and a mug's inner wall cannot. */
  isInSight([a, b, c]: readonly Vec3[]): boolean {
    const [middle, normal] = [scale(add(add(a, b), c), 1 / 3), normalize(normalOf([a, b, c]))];
    return (
      normal.every(Number.isFinite) &&
      [normal, scale(normal, -1)].some(
        (line) => !this.#mesh.isHitFrom(add(middle, scale(line, 2 * ERROR)), line),
      )
    );
  }

  /** Whether the backs of its triangles can be seen: it is a sheet, has large holes, or is inside out. */
  showsBacks(): boolean {
    const areas = this.triangles.map((triangle) => length(normalOf(triangle)));
    const spacing = areas.reduce((sum, area) => sum + area, 0) / TRIANGLES_SAMPLED;
    let [passed, seen] = [0, 0];
    for (const [i, [a, b, c]] of this.triangles.entries()) {
      const samples = Math.floor((passed + areas[i]) / spacing) - Math.floor(passed / spacing);
      passed += areas[i];
      if (samples === 0) continue;
      const behind = add(scale(add(add(a, b), c), 1 / 3), scale(normalize(normalOf([a, b, c])), -ERROR));
      if (this.isOutside(behind)) seen += samples;
    }
    return seen > SHARE_OF_BACKS * TRIANGLES_SAMPLED;
  }

  free(): void {
    this.#mesh.free();
  }
}
