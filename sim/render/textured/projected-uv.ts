import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from "three";

/** For a face that looks along x, y or z: the axes that u and v run along. On a wall, u is level. */
const ACROSS = [
  [1, 2],
  [0, 2],
  [0, 1],
];

/** A copy in which a texture of `size` metres is projected onto each triangle along the axis that it faces most. */
export function withProjectedUv(geometry: BufferGeometry, size: number, isTurned: boolean): BufferGeometry {
  const { position, normal } = geometry.attributes;
  const corners = Array.from(geometry.index?.array ?? Array(position.count).keys());
  const [triangle, facing] = [new Triangle(), new Vector3()];
  const [positions, normals, uvs]: number[][] = [[], [], []];
  const copies = new Map<number, number>();
  let axis = 0;
  const indices = corners.map((vertex, i) => {
    if (i % 3 === 0) {
      triangle.setFromAttributeAndIndices(position, vertex, corners[i + 1], corners[i + 2]);
      const parts = triangle.getNormal(facing).toArray().map(Math.abs);
      axis = parts.indexOf(Math.max(...parts));
    }
    const copy = copies.get(3 * vertex + axis) ?? copies.size;
    if (copy < copies.size) return copy;
    copies.set(3 * vertex + axis, copy);
    positions.push(position.getX(vertex), position.getY(vertex), position.getZ(vertex));
    normals.push(normal.getX(vertex), normal.getY(vertex), normal.getZ(vertex));
    const uv = ACROSS[axis].map((along) => position.getComponent(vertex, along) / size);
    uvs.push(...(isTurned ? uv.reverse() : uv));
    return copy;
  });
  const attribute = (values: number[], each: number) => new BufferAttribute(new Float32Array(values), each);
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute("position", attribute(positions, 3))
    .setAttribute("normal", attribute(normals, 3))
    .setAttribute("uv", attribute(uvs, 2));
}
