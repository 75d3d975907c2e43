// Reads an STL file, binary or ASCII.
import { checkTriangleLimit, occurrences } from "./limit.ts";
import type { MeshPart } from "./part.ts";
import type { MeshSource } from "./source.ts";
import { pointOf, statementsOf } from "./text.ts";

/** A binary file has 80 bytes of text and the number of triangles, then for each a normal, three corners and 2 spare bytes. */
const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;
const VECTOR_BYTES = 12;
/** Magics and MeshLab put this in the header, then the default red, green and blue. */
const COLOR_MARK = "COLOR=";
/** The spare bytes then hold 5 bits each of red, green and blue, unless this one is set. */
const USES_DEFAULT = 0x8000;

function readBinary(bytes: Buffer, triangles: number): MeshPart {
  checkTriangleLimit(triangles);
  const mark = bytes.subarray(0, HEADER_BYTES - 8).indexOf(COLOR_MARK);
  const usual = [0, 1, 2].map((channel) => bytes[mark + COLOR_MARK.length + channel] / 255);
  const [positions, colors]: number[][] = [[], []];
  for (let i = 0, at = HEADER_BYTES; i < triangles; i++, at += TRIANGLE_BYTES) {
    for (let value = 0; value < 9; value++) positions.push(bytes.readFloatLE(at + VECTOR_BYTES + 4 * value));
    if (mark < 0) continue;
    const packed = bytes.readUInt16LE(at + 4 * VECTOR_BYTES);
    const color = packed & USES_DEFAULT ? usual : [0, 5, 10].map((shift) => ((packed >> shift) & 31) / 31);
    colors.push(...color, ...color, ...color);
  }
  // Some exporters write the mark and leave every spare byte 0, which would be all black.
  return colors.some((value) => value > 0) ? { positions, colors } : { positions };
}

export function readStl({ bytes }: MeshSource): MeshPart[] {
  // Some binary files begin with "solid" as ASCII ones do, so the size decides: text read as a count is in the millions.
  const triangles = bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE(HEADER_BYTES - 4);
  if (triangles > 0 && bytes.length >= HEADER_BYTES + triangles * TRIANGLE_BYTES)
    return [readBinary(bytes, triangles)];
  checkTriangleLimit(occurrences(bytes, "endfacet"));
  const positions: number[] = [];
  let isEnded = false;
  for (const statement of statementsOf(bytes)) {
    if (statement.keyword === "vertex") positions.push(...pointOf(statement));
    isEnded ||= statement.keyword === "endsolid";
  }
  if (!isEnded || positions.length % 9 !== 0)
    throw new Error("it is cut short, or is not an STL file. Export it again");
  checkTriangleLimit(positions.length / 9);
  return [{ positions }];
}
