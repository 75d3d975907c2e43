// A textured world's meshes and materials in the memory of the kernels in ../imported/, which keep them up to a budget.
import type { BufferGeometry } from "three";
import { ID, type Image } from "../../camera.ts";
import type { Anchor } from "../../frames.ts";
import type { WorldSpec } from "../../spec.ts";
import { groupsOf } from "../groups.ts";
import { copyIn, keptFor, type LoadedMesh, loadedMesh, PART } from "../imported/loaded.ts";
import { type Mesh, NORMAL, UV, VERTEX_FLOATS } from "../imported/mesh.ts";
import { surfaceOf } from "./surface.ts";

export interface LoadedPart extends Anchor {
  id: number;
  mesh: LoadedMesh;
  texture?: string | Image;
  /** Of its record. */
  address: number;
}

/** See `ROLE` in ../imported/kernels/layout.ts. */
const roleOf = (id: number): number => (id === ID.table ? 1 : id === ID.background ? 2 : 0);

function meshOf({ attributes: { position, normal, uv }, index }: BufferGeometry): Mesh {
  const vertices = new Float32Array(VERTEX_FLOATS * position.count);
  for (let i = 0, at = 0; i < position.count; i++, at += VERTEX_FLOATS) {
    for (let axis = 0; axis < 3; axis++) {
      vertices[at + axis] = position.getComponent(i, axis);
      vertices[at + NORMAL + axis] = normal.getComponent(i, axis);
    }
    vertices[at + UV] = uv?.getX(i) ?? 0;
    vertices[at + UV + 1] = uv?.getY(i) ?? 0;
  }
  const indices = Uint32Array.from(index?.array ?? Array(position.count).keys());
  return { vertices, levels: [{ error: 0, vertexCount: position.count, indices }] };
}

function loadParts(spec: WorldSpec): LoadedPart[] {
  return groupsOf(spec).flatMap(({ frame, id, visuals }) =>
    visuals.map((visual) => {
      const { mesh: source, texture, color, roughness, glow } = surfaceOf(visual, id, spec);
      const mesh =
        typeof source === "string"
          ? loadedMesh(source)
          : loadedMesh(source.key, () => meshOf(source.build()));
      const record = new Float32Array(PART.length);
      color.toArray(record, PART.color);
      // The exponent whose highlight is as wide as that of three.js's roughness.
      const shininess = 2 / (roughness * roughness * roughness * roughness) - 2;
      record.set([glow, 1 - roughness, shininess, id], PART.emission);
      record[PART.isTextured] = texture ? 1 : mesh.colors ? 2 : 0;
      record[PART.role] = roleOf(id);
      return { frame, pose: visual.pose, id, mesh, texture, address: copyIn(record) };
    }),
  );
}

/** All addresses hold until another world or look is asked for. */
export const loadedParts = (spec: WorldSpec): LoadedPart[] => keptFor(spec, loadParts);
