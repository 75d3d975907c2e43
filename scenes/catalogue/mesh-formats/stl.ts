// Reads an STL file, binary or ASCII.
import { readFileSync } from "node:fs";
import { Vector3 } from "three";
import { checkTriangleLimit } from "./limit.ts";
import { pointOf, statementsOf } from "./text.ts";

/** A binary file has 80 bytes of text and the number of triangles, then for each a normal, three corners and 2 spare bytes. */
const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;
const VECTOR_BYTES = 12;

function readBinary(bytes: Buffer, triangles: number): Vector3[] {
  checkTriangleLimit(3 * triangles);
  return Array.from({ length: 3 * triangles }, (_, i) => {
    const start = HEADER_BYTES + Math.floor(i / 3) * TRIANGLE_BYTES + (1 + (i % 3)) * VECTOR_BYTES;
    return new Vector3().fromArray([0, 4, 8].map((offset) => bytes.readFloatLE(start + offset)));
  });
}

/** Three corners for each triangle. */
export function readStl(path: string): Vector3[] {
  const bytes = readFileSync(path);
  // Some binary files begin with "solid" as ASCII ones do, so the size decides: text read as a count is in the millions.
  const triangles = bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE(HEADER_BYTES - 4);
  if (triangles > 0 && bytes.length >= HEADER_BYTES + triangles * TRIANGLE_BYTES)
    return readBinary(bytes, triangles);
  const statements = [...statementsOf(bytes)];
  const corners = statements.filter(({ keyword }) => keyword === "vertex").map(pointOf);
  if (!statements.some(({ keyword }) => keyword === "endsolid") || corners.length % 3 !== 0)
    throw new Error("it is cut short, or is not an STL file. Export it again");
  checkTriangleLimit(corners.length);
  return corners;
}
