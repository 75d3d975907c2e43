// Reads the meshes of a task's kinds. What its goals may ask of them depends on their shapes.
import { asSurface, type CustomKind, type MeshFile, type MeshShapes } from "../catalogue/custom-kinds.ts";
import { readMesh } from "../catalogue/meshes.ts";
import { Mistakes } from "./mistakes.ts";
import { normalizeName } from "./resolve-kinds.ts";
import type { DraftTask } from "./schema.ts";

/** Whether anything starts, or is to end, in or on an object of this kind. */
function isUsedAs({ objects, goals }: DraftTask, kind: string, relation: "in" | "on"): boolean {
  const names = Object.keys(objects).filter((name) => normalizeName(objects[name]?.kind ?? "") === kind);
  return [...Object.values(objects), ...goals].some((entry) =>
    names.some((name) => normalizeName(name) === normalizeName(entry?.[relation] ?? "")),
  );
}

async function shapesFor(written: DraftTask, kind: string, file: MeshFile): Promise<MeshShapes> {
  const shapes = await readMesh(file);
  const { inside, ...body } = shapes.body;
  const isFilled = isUsedAs(written, kind, "in");
  if (isFilled && !inside && !body.surface)
    throw new Mistakes([
      `${file.source}: nothing can be in "${file.path}": as it rests, it has no hollow that opens upward. If it lies on its side, give "up: ${file.up === "y" ? "z" : "y"}". Or else use "on"`,
    ]);
  // Any mesh can have things on it. On a hollow one they may lie anywhere over its opening, as on a plate.
  if (!inside || isFilled || !isUsedAs(written, kind, "on")) return shapes;
  return { ...shapes, body: { ...body, surface: asSurface(inside) } };
}

export async function readMeshes(
  written: DraftTask,
  kinds: Map<string, CustomKind>,
): Promise<Map<string, CustomKind>> {
  const read = new Map(kinds);
  for (const [name, kind] of kinds)
    if ("path" in kind.shapes)
      read.set(name, { ...kind, shapes: await shapesFor(written, name, kind.shapes) });
  return read;
}
