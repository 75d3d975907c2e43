// A small policy that needs no training. It turns the marks into points on the table, and goes there.
// It never turns the hand, so it suits cubes and round objects.
//   npx tableloop run --task cube-in-bowl --policy examples/policy.mjs

export const actionSpace = "ee_delta";

const TRAVEL_HEIGHT = 0.18;
const GRASP_HEIGHT = 0.02;
const RELEASE_HEIGHT = 0.04;

const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** Where a pixel's ray comes down to a height. */
function pointAt([u, v], height, { fx, fy, cx, cy, pose }) {
  const inCamera = [(u - cx) / fx, (v - cy) / fy, 1];
  const [axis, w] = [pose.orientation.slice(0, 3), pose.orientation[3]];
  const twice = cross(axis, inCamera).map((value) => 2 * value);
  const ray = inCamera.map((value, i) => value + w * twice[i] + cross(axis, twice)[i]);
  return pose.position.map((start, i) => start + (ray[i] * (height - pose.position[2])) / ray[2]);
}

/** Called once for each episode, so any state belongs in here. */
export default function createPolicy() {
  return {
    act({ directive, robot, calibration }) {
      const { point, box } = directive.marks;
      const reaching = directive.phase === "reach";
      const pixel = reaching ? point : [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
      const [x, y] = pointAt(pixel, reaching ? GRASP_HEIGHT : 0, calibration("main"));
      const [handX, handY, handZ] = robot.hand.position;

      const low = reaching ? GRASP_HEIGHT : RELEASE_HEIGHT;
      const over = Math.hypot(x - handX, y - handY) < 0.005;
      const there = over && handZ < low + 0.005;
      const released = !reaching && !robot.grasping;
      const z = over && !released ? low : TRAVEL_HEIGHT;
      const sideways = over || handZ > TRAVEL_HEIGHT - 0.04 ? 1 : 0;
      const step = (error) => Math.max(-0.02, Math.min(0.02, 0.4 * error));
      const close = reaching ? there : !there && !released;
      return [
        sideways * step(x - handX),
        sideways * step(y - handY),
        step(z - handZ),
        0,
        0,
        0,
        close ? 1 : -1,
      ];
    },
  };
}
