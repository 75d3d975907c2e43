// Scoops one load of beans after another, and keeps the scoop in the hand.

import type { PourGoal } from "../../../scenes/goals/verbs/pour.ts";
import { sameTarget, type Target } from "../../../scenes/scene.ts";
import { CLOSE } from "../../../sim/robot/action-spaces.ts";
import { headingOf, type Motion } from "../steering.ts";
import { scooping } from "./scooping.ts";
import type { Skill } from "./skill.ts";

export const pour: Skill<PourGoal> = {
  appliesTo: ({ kind }) => kind === "bean",

  interpret({ sentence }, { scene, object, fitting, destination }) {
    const scoop = scene.objects.findIndex(({ kind }) => kind === "scoop");
    if (destination === undefined || scoop < 0) return undefined;
    const objects = [object, ...fitting.filter((other) => other !== object)];
    return { verb: "pour", objects, sentence, least: 1, scoop, relation: "in", destination };
  },

  waitsFor: () => false,
  mustPrecede: ({ scoop, destination }, { objects }) =>
    objects.includes(scoop) || objects.includes(Number(destination)),
  prepare: (goal, state) => state.openUp([goal, ...state.under(goal.scoop)]),

  control({ simulation, hand, intent }) {
    let current: { target: Target; motions: Iterator<Motion, never> } | undefined;
    return {
      get setsOwnPace() {
        return current !== undefined;
      },
      move({ object, to }) {
        if (!to || object.kind !== "scoop") return hand.withdraw();
        // New marks for the same container do not interrupt a load.
        if (!current || !sameTarget(current.target, to.target)) {
          const beans = (intent()?.objects ?? []).map((bean) => simulation.scene.objects[bean]);
          current = { target: to.target, motions: scooping(simulation, object, beans, to.target) };
        }
        const pose = simulation.world.state.robot.hand;
        const target = { position: pose.position, yaw: headingOf(pose) };
        return { ...current.motions.next().value, gripper: CLOSE, target };
      },
    };
  },
};
