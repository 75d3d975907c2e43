// Makes a kind's shapes from a mesh file: in metres, simplified, cut into convex pieces and laid to rest.
import { MeshoptSimplifier } from "meshoptimizer";
import { Box3, Vector3 } from "three";
import { meshVisual } from "../../sim/mesh-visual.ts";
import type { Vec3 } from "../../sim/pose.ts";
import { roundedMetres, type Visual } from "../../sim/shapes.ts";
import { type MeshFile, sizeFault } from "./custom-kinds.ts";
import type { PreparedMesh } from "./mesh-cache.ts";
import { readTriangles } from "./mesh-formats/index.ts";
import type { MeshPart } from "./mesh-formats/part.ts";
import type { MeshSource } from "./mesh-formats/source.ts";
import { inOwnColors, simplified, withBacks } from "./mesh-look.ts";
import { distinct } from "./mesh-shape/hull.ts";
import { bodyOf } from "./mesh-shape/index.ts";
import { Surface } from "./mesh-shape/surface.ts";

const THINNEST = 0.002;

function movePoints(parts: readonly MeshPart[], move: (point: Vector3) => Vector3): void {
  const point = new Vector3();
  for (const { positions } of parts)
    for (let at = 0; at < positions.length; at += 3)
      move(point.fromArray(positions, at)).toArray(positions, at);
}

/** Puts the parts in metres, with z up, about the origin. */
function normalise(parts: readonly MeshPart[], { scale, up }: MeshFile): void {
  const bounds = new Box3();
  movePoints(parts, (point) => {
    if (up === "y") point.set(point.x, -point.z, point.y);
    bounds.expandByPoint(point.multiplyScalar(scale));
    return point;
  });
  const size = bounds.getSize(new Vector3()).toArray();
  const fault = sizeFault(Math.max(...size));
  if (fault)
    throw new Error(
      `${fault.message}. Give ${fault.factor ? `"scale: ${fault.factor * scale}", or for inches ${0.0254 * scale}` : `a "scale"`}`,
    );
  if (Math.min(...size) < THINNEST)
    throw new Error(`it is thinner than ${1000 * THINNEST} mm, which is too flat to collide`);
  const { x, y, z } = bounds.getCenter(new Vector3());
  movePoints(parts, (point) =>
    point.set(roundedMetres(point.x - x), roundedMetres(point.y - y), roundedMetres(point.z - z)),
  );
}

export async function prepareMesh(source: MeshSource, file: MeshFile): Promise<PreparedMesh> {
  const read = await readTriangles(source);
  normalise(read, file);
  await MeshoptSimplifier.ready;
  const parts = simplified(read);
  const corners = parts.flatMap(({ positions }) => positions);
  const points = distinct(
    Array.from(
      { length: corners.length / 3 },
      (_, i): Vec3 => [corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]],
    ),
  );
  const surface = new Surface(corners);
  try {
    const isSheet = surface.showsBacks();
    const { body, pose } = bodyOf(points, surface, isSheet);
    const store = async (part: MeshPart): Promise<Visual> => ({
      ...(await meshVisual(isSheet ? withBacks(part) : part)),
      pose,
    });
    const colored = await inOwnColors(parts, surface, source.warnings);
    const own = colored && { color: colored.color, visuals: await Promise.all(colored.parts.map(store)) };
    // A small, plain and convex mesh is drawn triangle for triangle, so that its task keeps the hash and pictures of earlier runs.
    const isSimple = !own && !isSheet && body.solids.length === 1 && parts[0] === read[0];
    const { shape } = isSimple
      ? { shape: { type: "mesh" as const, corners } }
      : await store({ positions: corners });
    return { shapes: { body, plain: { shape, pose }, own }, warnings: [...new Set(source.warnings)] };
  } finally {
    surface.free();
  }
}
