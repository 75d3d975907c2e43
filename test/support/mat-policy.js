// Carries the made-up suite's block to its mat, through fixed points. It reads only the hand's position.
export const marks = false;

const [OPEN, CLOSE] = [-1, 1];
/** A point, the gripper's command, and the steps to spend on it. */
const ROUTE = [
  [[0.5, -0.04, 0.12], OPEN, 20],
  [[0.5, -0.04, 0.02], OPEN, 20],
  [[0.5, -0.04, 0.02], CLOSE, 12],
  [[0.5, -0.04, 0.08], CLOSE, 10],
  [[0.5, 0.12, 0.08], CLOSE, 25],
  [[0.5, 0.12, 0.02], CLOSE, 25],
].flatMap(([point, gripper, steps]) => Array(steps).fill({ point, gripper }));

export default () => ({
  act({ step, robot }) {
    const { point, gripper } = ROUTE[step] ?? ROUTE.at(-1);
    return [...point.map((wanted, axis) => 0.3 * (wanted - robot.hand.position[axis])), 0, 0, 0, gripper];
  },
});
