/** Every record of the task holds the mesh, and every frame draws it. */
const MAX_TRIANGLES = 20_000;

export function checkTriangleLimit(corners: number): void {
  if (corners > 3 * MAX_TRIANGLES) throw new Error(`it has over ${MAX_TRIANGLES} triangles. Simplify it`);
}
