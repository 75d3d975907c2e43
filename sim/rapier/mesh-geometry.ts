// What Rapier can tell of a triangle mesh, with no simulation.
import { length, ORIGIN, subtract, type Vec3 } from "../pose.ts";
import { Rapier, tuple, vector } from "./rapier.ts";

/** Metres: further than any object reaches. */
const FAR = 10;
/** Finer settings take longer, and fit little better. */
const VHACD: Rapier.VHACDParameters = { resolution: 64, concavity: 0.001 };

/** The corners of each piece that V-HACD cuts the triangles into. */
export function convexPieces(triangles: readonly Vec3[][]): Vec3[][] {
  const positions = Float32Array.from(triangles.flat(2));
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  const compound = Rapier.ColliderDesc.convexDecomposition(positions, indices, VHACD)?.shape as
    | Rapier.Compound
    | undefined;
  return ((compound?.shapes ?? []) as Rapier.ConvexPolyhedron[]).map(({ vertices }) =>
    Array.from(
      { length: vertices.length / 3 },
      (_, i): Vec3 => [vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]],
    ),
  );
}

/** Owns memory of Rapier's, until `free`. */
export class TriangleMesh {
  readonly #world = new Rapier.World(vector(ORIGIN));
  readonly #collider: Rapier.Collider;

  constructor(positions: Float32Array, indices: Uint32Array) {
    this.#collider = this.#world.createCollider(Rapier.ColliderDesc.trimesh(positions, indices));
  }

  distanceTo(point: Vec3): number {
    const nearest = this.#collider.projectPoint(vector(point), false);
    return nearest ? length(subtract(tuple(nearest.point), point)) : 0;
  }

  isHitFrom(point: Vec3, direction: Vec3): boolean {
    return this.#collider.intersectsRay(new Rapier.Ray(vector(point), vector(direction)), FAR);
  }

  free(): void {
    this.#world.free();
  }
}
