/** Reading and simplifying this many takes about a gigabyte of memory. Each reader counts them before it reads any. */
const MAX_TRIANGLES = 1_000_000;
const MAX_BYTES = 300e6;

export function checkTriangleLimit(triangles: number): void {
  if (triangles > MAX_TRIANGLES)
    throw new Error(
      `it has over ${MAX_TRIANGLES.toLocaleString("en")} triangles. Simplify it, for example with Blender's Decimate`,
    );
}

export function checkByteLimit(bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
}

/** How often a text occurs in a file, which is far quicker to find than what the file means. */
export function occurrences(bytes: Buffer, text: string): number {
  const needle = Buffer.from(text);
  let count = 0;
  for (let at = bytes.indexOf(needle); at >= 0; at = bytes.indexOf(needle, at + needle.length)) count++;
  return count;
}
