// An oracle hand that goes wherever the network points, and has one try. True state gives it only a height and a yaw.
import type { HandTarget } from "../../../scenes/grasp.ts";
import type { Pixel } from "../../../sim/camera.ts";
import { AgentFault } from "../../../sim/errors.ts";
import { type Action, CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import { pixelOf, pointAt } from "../../learned/geometry.ts";
import { TIGHT } from "../../oracle/hand-controller.ts";
import type { ScriptedPolicy } from "../../oracle/scripted.ts";
import { arrived, funnelTo, type Motion, offLine, straightTo } from "../../oracle/steering.ts";
import type { Directive, Phase, Policy, PolicyObservation } from "../../parts.ts";
import { centreOf } from "../../prompt.ts";

/** Where the hand should go, in pixels of the main image at 224 x 224. It will then be at `height`. */
export type Pointer = (
  observation: PolicyObservation,
  directive: Directive,
  height: number,
) => Promise<Pixel>;

/** The network is asked this often, until the hand is this near its choice. Then that choice stands. */
const ASK = { everySteps: 5, untilMetres: 0.03 };
const TRAVEL_HEIGHT = 0.2;
/** A hand that has not arrived this many steps later is blocked, and acts where it is. */
const STEPS_TO_ARRIVE = 25;
const STEPS_TO_GRASP = 12;
/** A box is drawn on a container's floor, which is about this far above the table. */
const FLOOR_HEIGHT = 0.006;

const actionOf = ({ shift, turn }: Motion, gripper: number): Action[] => [[...shift, ...turn, gripper]];

/** No network: the hand goes to the mark itself, or straight above a box. It shows what reading the picture adds. */
export const followMark: Pointer = async (_, { marks, phase }, height) => {
  if (!marks) throw new Error("the oracles gave no marks");
  if (phase === "reach") return marks.point;
  const [x, y] = pointAt(centreOf(marks.box), FLOOR_HEIGHT);
  return pixelOf([x, y, height]);
};

/** The way to the object, or to its destination. */
interface Leg {
  phase: Phase;
  target: HandTarget;
  /** The steps at which it began, at which the choice came to stand, and at which the gripper acted. */
  begun: number;
  chosen?: number;
  acted?: number;
}

export function pointedHand(teacher: Pick<ScriptedPolicy, "move">, point: Pointer): Policy {
  let leg: Leg | undefined;
  return {
    actionSpace: "ee_delta",
    async act(observation) {
      const { directive, robot, step } = observation;
      if (!directive) throw new Error("the oracles gave no directive");
      const isDelivering = directive.phase === "deliver";
      if (leg?.phase === "deliver" && !isDelivering) throw new AgentFault("it missed the destination");
      if (leg?.phase !== directive.phase)
        leg = { phase: directive.phase, target: teacher.move(directive).target, begun: step };

      if (leg.chosen === undefined) {
        if ((step - leg.begun) % ASK.everySteps === 0) {
          const height = leg.target.position[2];
          const pixel = await point(observation, directive, height);
          leg.target = { ...leg.target, position: pointAt(pixel, height) };
        }
        if (offLine(robot.hand, leg.target) < ASK.untilMetres) leg.chosen = step;
      }
      const { target, chosen = Infinity } = leg;
      const approach = { target, tolerance: TIGHT, travelHeight: TRAVEL_HEIGHT };
      if (arrived(robot.hand, approach) || step - chosen >= STEPS_TO_ARRIVE) leg.acted ??= step;
      if (leg.acted === undefined)
        return actionOf(funnelTo(robot.hand, approach), isDelivering ? CLOSE : OPEN);
      if (isDelivering) {
        const [x, y] = target.position;
        return actionOf(straightTo(robot.hand, { ...target, position: [x, y, TRAVEL_HEIGHT] }), OPEN);
      }
      if (step - leg.acted > STEPS_TO_GRASP) throw new AgentFault("it missed the object");
      return actionOf(straightTo(robot.hand, target), CLOSE);
    },
  };
}
