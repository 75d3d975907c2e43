import { PerspectiveCamera, Quaternion } from "three";
import { type Calibration, FAR, NEAR } from "../camera.ts";

/** three.js cameras look down -z with y up. */
const HALF_TURN_ABOUT_X = new Quaternion(1, 0, 0, 0);

/** A calibrated camera for WebGL. Its projection is set directly, so do not call `updateProjectionMatrix` on it. */
export function threeCamera({ width, height, fx, fy, cx, cy, pose }: Calibration): PerspectiveCamera {
  const camera = new PerspectiveCamera(undefined, width / height, NEAR, FAR);
  const [x, y] = [NEAR / fx, NEAR / fy];
  camera.projectionMatrix.makePerspective(-cx * x, (width - cx) * x, cy * y, (cy - height) * y, NEAR, FAR);
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  camera.position.set(...pose.position);
  camera.quaternion.set(...pose.orientation).multiply(HALF_TURN_ABOUT_X);
  return camera;
}
