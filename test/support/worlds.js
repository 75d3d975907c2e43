import { onTestFinished } from "vitest";
import { openWorld } from "../../sim/open-world.ts";
import { add, at, length, limit, pointingDown, subtract } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { standardWorld } from "../../sim/standard-world.ts";

export const body = (solids, position, more = {}) => ({
  name: "body",
  pose: at(position),
  mass: 0.05,
  friction: 0.8,
  angularDamping: 0,
  solids,
  visuals: [],
  ...more,
});

export const cube = (more) => body([box([0.04, 0.04, 0.04])], [0.5, 0, 0.02], more);

export function worldOf(bodies, controlHz) {
  const world = openWorld(standardWorld(bodies), controlHz);
  onTestFinished(() => world.free());
  return world;
}

/** Drives the hand of a world or a simulation. `each` is called after every step. */
export function driver(stepper, each = () => {}) {
  let aim = (stepper.world ?? stepper).state.robot.hand.position;
  let gripper = -1;
  const hand = {
    wait(steps) {
      for (let i = 0; i < steps; i++) {
        stepper.step("ee_pose", [...aim, ...pointingDown(0), gripper]);
        each();
      }
      return hand;
    },
    to(position, speed = 0.015) {
      while (length(subtract(position, aim)) > 1e-9) {
        aim = add(aim, limit(subtract(position, aim), speed));
        hand.wait(1);
      }
      return hand.wait(3);
    },
    grip(command, steps = 10) {
      gripper = command;
      return hand.wait(steps);
    },
    pick: ([x, y, z]) => hand.to([x, y, 0.2]).to([x, y, z]).grip(1).to([x, y, 0.2]),
    lower: ([x, y, z]) => hand.to([x, y, 0.2]).to([x, y, z]),
    place: ([x, y, z]) => hand.lower([x, y, z]).grip(-1).to([x, y, 0.2]).wait(10),
  };
  return hand;
}
