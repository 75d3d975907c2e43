import { extname, isAbsolute, join } from "node:path";
import { type Shape, sizeOf } from "../../sim/shapes.ts";
import { type CustomKind, MESH_FORMATS, type MeshFormat, sizeFault } from "../catalogue/custom-kinds.ts";
import { KIND_NAMES } from "../catalogue/index.ts";
import type { DraftTask, WrittenKind } from "./schema.ts";
import type { Path } from "./yaml-file.ts";

/** Where a task was written. Paths are within the task. */
export interface Origin {
  folder: string;
  locate(path: Path): string;
  /** Notes a mistake, and ends the nearest `attempt`. */
  fail(path: Path, message: string): never;
  /** Notes a mistake, and goes on. */
  report(path: Path, message: string): void;
  /** What `check` returns, or undefined if it fails. */
  attempt<T>(check: () => T): T | undefined;
  /** Throws the mistakes that were noted. */
  throwIfAny(): void;
}

export const normalizeName = (name: string): string => name.trim().toLowerCase();

function primitive({ box, sphere, cylinder }: WrittenKind): Shape | undefined {
  if (box) return { type: "box", size: box };
  if (cylinder) return { type: "cylinder", radius: cylinder[0], height: cylinder[1] };
  return sphere ? { type: "sphere", radius: sphere } : undefined;
}

/** Task files were written before the catalogue had these, so a file's own kind may take their place. */
const REPLACEABLE_KINDS = ["mug", "spoon", "rack", "stove", "button"];
const RESERVED_NAMES: string[] = KIND_NAMES.filter((kind) => !REPLACEABLE_KINDS.includes(kind));

function resolveKind(name: string, written: WrittenKind, { folder, locate, fail }: Origin): CustomKind {
  const path = ["kinds", name];
  const { mass, color, mesh = "", scale, up } = written;
  const forms = (["box", "sphere", "cylinder", "mesh"] as const).filter((key) => written[key] !== undefined);
  if (RESERVED_NAMES.includes(normalizeName(name)))
    fail(path, `"${name}" is a built-in kind. Choose another name`);
  if (forms.length !== 1) fail(path, `a kind has exactly one of "box", "sphere", "cylinder" and "mesh"`);
  const here = [...path, forms[0]];
  const solid = primitive(written);
  if (solid) {
    const fault = sizeFault(Math.max(...sizeOf(solid)));
    if (scale !== undefined || up !== undefined) fail(path, `"scale" and "up" are only for a mesh`);
    if (fault) fail(here, `${JSON.stringify(written[forms[0]])}: ${fault.message}`);
    return { mass, color, shapes: { solid } };
  }
  const format = extname(mesh).toLowerCase() as MeshFormat;
  if (!(format in MESH_FORMATS))
    fail(
      here,
      `"${mesh}" should end in one of ${Object.keys(MESH_FORMATS).join(", ")}. Export it as one of those`,
    );
  return {
    mass,
    color,
    shapes: {
      path: isAbsolute(mesh) ? mesh : join(folder, mesh),
      format,
      scale: scale ?? 1,
      up: up ?? MESH_FORMATS[format],
      source: `${locate(here)}: ${here.join(".")}`,
    },
  };
}

/** Those that have no mistake. */
export function resolveKinds(kinds: DraftTask["kinds"], origin: Origin): Map<string, CustomKind> {
  const resolved = new Map<string, CustomKind>();
  for (const [name, written] of Object.entries(kinds))
    if (written) origin.attempt(() => resolved.set(normalizeName(name), resolveKind(name, written, origin)));
  return resolved;
}
