/** A z-buffer. Greater `nearness` wins, and 0 is empty. `owner` gets the winning triangle's number. */
export interface Target {
  width: number;
  height: number;
  nearness: Float32Array;
  owner: Int32Array;
}

/**
 * Fills a triangle whose corners are at offsets a, b and c of `points`, as (x, y, nearness) triples.
 * An edge is always walked from its upper end, so triangles that share it leave no gap and no overlap.
 */
export function fillTriangle(
  target: Target,
  points: Float64Array,
  a: number,
  b: number,
  c: number,
  triangle: number,
): void {
  let top = a;
  let middle = b;
  let bottom = c;
  if (points[middle + 1] < points[top + 1]) {
    top = b;
    middle = a;
  }
  if (points[c + 1] < points[middle + 1]) {
    bottom = middle;
    middle = c;
    if (points[c + 1] < points[top + 1]) {
      middle = top;
      top = c;
    }
  }
  const { width, height, nearness, owner } = target;
  const y0 = points[top + 1];
  const y1 = points[middle + 1];
  const y2 = points[bottom + 1];
  const firstRow = Math.ceil(Math.min(height, Math.max(0, y0 - 0.5))) | 0;
  const endRow = Math.ceil(Math.min(height, Math.max(0, y2 - 0.5))) | 0;
  if (firstRow >= endRow) return;

  const x0 = points[top];
  const x1 = points[middle];
  const x2 = points[bottom];
  const n0 = points[top + 2];
  const n1 = points[middle + 2] - n0;
  const n2 = points[bottom + 2] - n0;
  const area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
  const perX = (n1 * (y2 - y0) - n2 * (y1 - y0)) / area;
  const perY = (n2 * (x1 - x0) - n1 * (x2 - x0)) / area;
  const longSlope = (x2 - x0) / (y2 - y0);
  const upperSlope = (x1 - x0) / (y1 - y0);
  const lowerSlope = (x2 - x1) / (y2 - y1);

  for (let row = firstRow; row < endRow; row++) {
    const y = row + 0.5;
    const long = x0 + (y - y0) * longSlope;
    const short = y < y1 ? x0 + (y - y0) * upperSlope : x1 + (y - y1) * lowerSlope;
    const left = (area > 0 ? long : short) - 0.5;
    const right = (area > 0 ? short : long) - 0.5;
    if (right <= 0 || left >= width) continue;
    const first = left < 0 ? 0 : Math.ceil(left) | 0;
    const end = row * width + (right > width ? width : Math.ceil(right) | 0);
    let near = n0 + (first + 0.5 - x0) * perX + (y - y0) * perY;
    for (let pixel = row * width + first; pixel < end; pixel++, near += perX) {
      if (near > nearness[pixel]) {
        nearness[pixel] = near;
        owner[pixel] = triangle;
      }
    }
  }
}

/** Positive if the corners run clockwise on a screen whose y points down. */
export function signedArea(points: Float64Array, a: number, b: number, c: number): number {
  return (
    (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
    (points[c] - points[a]) * (points[b + 1] - points[a + 1])
  );
}

/** Applies an affine matrix, given as three.js stores it, to (x, y, z) triples. */
export function transform(m: ArrayLike<number>, from: ArrayLike<number>, to: Float64Array): void {
  for (let i = 0; i < from.length; i += 3) {
    const x = from[i];
    const y = from[i + 1];
    const z = from[i + 2];
    to[i] = m[0] * x + m[4] * y + m[8] * z + m[12];
    to[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    to[i + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
}

/** Scratch space that all rasterisers of a thread share. Drawing is synchronous, so none can interrupt another. */
export function scratch<T extends { length: number }>(
  Type: new (length: number) => T,
): (length: number) => T {
  let buffer = new Type(0);
  return (length) => {
    if (buffer.length < length) buffer = new Type(length);
    return buffer;
  };
}
