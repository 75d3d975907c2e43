// Switching rules that use no image: a fixed clock, and the gripper's releases.
import type { Switching } from "../parts.ts";
import { afterRelease } from "./cues.ts";

export const clockSwitching = (steps: number): Switching => ({
  decide: ({ observation: { step }, index }) => ({ index: index + Number(step > 0 && step % steps === 0) }),
});

export function gripperSwitching(): Switching {
  const released = afterRelease();
  return {
    decide: ({ observation, plan, index }) => ({
      index: index + Number(released(observation.robot, plan[index])),
    }),
  };
}
