// Reads the colours and textures of an OBJ's materials.
import { posix } from "node:path";
import { SRGBColorSpace } from "three";
import { hexOf } from "./part.ts";
import type { MeshSource } from "./source.ts";
import { numberOf, type Statement, statementsOf } from "./text.ts";

export interface Material {
  color?: string;
  texture?: { name: string; folder: string; scale: number[]; offset: number[] };
}

/** What can stand before a texture's name, such as `-s 2 2 1`, `-clamp on` or `-imfchan r`. */
const OPTION = /^-(\w+)((?:\s+(?:[-+]?[\d.,]+(?:e[-+]?\d+)?|on|off|[rgbmlz])(?=\s))+)\s+/i;

function textureOf({ rest }: Statement, folder: string): Material["texture"] {
  const options = new Map<string, number[]>();
  let name = rest;
  for (let found = name.match(OPTION); found; found = name.match(OPTION)) {
    options.set(found[1], found[2].trim().split(/\s+/).map(numberOf));
    name = name.slice(found[0].length);
  }
  return {
    name: name.replace(/\s+#\s.*/, ""),
    folder,
    scale: [...(options.get("s") ?? [1]), 1],
    offset: [...(options.get("o") ?? [0]), 0],
  };
}

/** 3ds Max writes names such as "Material #25", so only a `#` with a space after it begins a comment. */
export const materialName = ({ rest }: Statement): string => rest.replace(/\s+#\s.*/, "");

function materialsIn(bytes: Buffer, folder: string): [string, Material][] {
  const materials: [string, Material][] = [];
  for (const statement of statementsOf(bytes)) {
    const { keyword, values } = statement;
    if (keyword === "newmtl") materials.push([materialName(statement), {}]);
    const [, material] = materials.at(-1) ?? [];
    if (!material) continue;
    if (keyword === "map_kd") material.texture = textureOf(statement, folder);
    if (keyword !== "kd") continue;
    const [red, green = red, blue = red] = values.map(numberOf);
    if ([red, green, blue].every(Number.isFinite)) material.color = hexOf([red, green, blue], SRGBColorSpace);
  }
  return materials;
}

/** The materials of an `mtllib` line, which names one file with spaces in its name, or several. */
export function readMaterials(source: MeshSource, { rest, values }: Statement): [string, Material][] {
  const materials = (source.find(rest) ? [rest] : values).flatMap((name) => {
    const bytes = source.find(name);
    return bytes ? materialsIn(bytes, posix.dirname(name.replaceAll("\\", "/"))) : [];
  });
  if (materials.length === 0) source.warnings.push(`its materials, "${rest}", are missing`);
  return materials;
}
