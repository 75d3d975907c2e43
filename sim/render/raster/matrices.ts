// From the world to a camera's pixels, and to the shadow map.
import { type Box2, type DirectionalLight, Matrix4, Quaternion, type Sphere, Vector3 } from "three";
import type { Calibration } from "../../camera.ts";

/** The matrix from the world to (x z, y z, z), where x and y are pixels and z is depth. */
export function viewMatrix({ fx, fy, cx, cy, pose }: Calibration): Matrix4 {
  const camera = new Matrix4().compose(
    new Vector3(...pose.position),
    new Quaternion(...pose.orientation),
    new Vector3(1, 1, 1),
  );
  return new Matrix4(fx, 0, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0, 0, 0, 0, 1).multiply(camera.invert());
}

const centre = new Vector3();

/** Whether an area of a frame may show some of a mesh. `toView` leads from the mesh to the camera's (x z, y z, z). */
export function inView(
  { center, radius }: Sphere,
  toView: Matrix4,
  { fx, fy, cx, cy }: Calibration,
  { min, max }: Box2,
): boolean {
  const { x, y, z } = centre.copy(center).applyMatrix4(toView);
  const within = (beyond: number, focal: number, offCentre: number): boolean =>
    beyond < radius * Math.sqrt(focal * focal + offCentre * offCentre);
  return (
    z > -radius &&
    within(min.x * z - x, fx, min.x - cx) &&
    within(x - max.x * z, fx, max.x - cx) &&
    within(min.y * z - y, fy, min.y - cy) &&
    within(y - max.y * z, fy, max.y - cy)
  );
}

/** The matrix from the world to a shadow map: texel x, texel y, and metres nearer the sun than its far plane. */
export function shadowMatrix(sun: DirectionalLight, side: number): Matrix4 {
  const { camera } = sun.shadow;
  const half = side / 2;
  const view = new Matrix4()
    .lookAt(sun.position, sun.target.position, camera.up)
    .setPosition(sun.position)
    .invert();
  return new Matrix4()
    .makeScale(half / camera.right, half / camera.top, 1)
    .setPosition(half, half, camera.far)
    .multiply(view);
}
