import { isDeepStrictEqual } from "node:util";
import type { Step } from "../policies/rollout.ts";
import type { Scene } from "../scenes/scene.ts";
import { type Moment, Simulation } from "../scenes/simulation.ts";
import { length, type Pose, subtract, turnBetween } from "../sim/pose.ts";
import { actionFault } from "../sim/robot/action-spaces.ts";
import { type EpisodeRecord, type EpisodeResult, resultOf } from "./record.ts";

export interface Divergence {
  /** Null if every step repeats, but the record is not the one that the run wrote. */
  step: number | null;
  what: string;
}

function poseDifference(name: string, recorded: Pose, replayed: Pose): string | undefined {
  if (isDeepStrictEqual(recorded, replayed)) return undefined;
  const millimetres = 1000 * length(subtract(recorded.position, replayed.position));
  const radians = length(turnBetween(recorded.orientation, replayed.orientation));
  return `${name} is ${millimetres.toFixed(3)} mm and ${radians.toFixed(6)} rad from the record`;
}

function firstDifference({ world, goals }: Scene, recorded: Step, replayed: Moment): string | undefined {
  const differs = (pick: (moment: Moment) => unknown): boolean =>
    !isDeepStrictEqual(pick(recorded), pick(replayed));
  const goal = goals.find((_, i) => differs(({ verdicts }) => verdicts[i]));
  return [
    poseDifference("the hand", recorded.robot.hand, replayed.robot.hand),
    ...world.bodies.map(({ name }, i) => poseDifference(`"${name}"`, recorded.bodies[i], replayed.bodies[i])),
    differs(({ robot }) => robot) ? "the robot's joints or fingers differ from the record" : undefined,
    differs(({ contacts }) => contacts) ? "the fingers' contacts differ from the record" : undefined,
    differs(({ trespassers }) => trespassers) ? "the excluded things differ from the record" : undefined,
    goal && `the verdict on "${goal.sentence}" differs from the record`,
  ].find(Boolean);
}

/** Feeds a record's actions to a new world. `noted` is its line in `episodes.jsonl`. */
export function replayRecord(record: EpisodeRecord, noted: EpisodeResult): Divergence | undefined {
  const simulation = Simulation.start(record.scene, record.controlHz);
  try {
    for (const [step, recorded] of record.steps.entries()) {
      const { action } = recorded;
      const what =
        firstDifference(record.scene, recorded, simulation.moment) ??
        (action && actionFault(record.actionSpace, action));
      if (what) return { step, what };
      if (action) simulation.step(record.actionSpace, action);
    }
    if (
      record.success !== (simulation.succeeded && record.fault === undefined) ||
      record.orderBroken !== simulation.orderBroken
    ) {
      return { step: record.steps.length - 1, what: "the outcome differs from the record" };
    }
  } finally {
    simulation.free();
  }
  const [key] =
    Object.entries(resultOf(record)).find(([name, value]) => noted[name as keyof EpisodeResult] !== value) ??
    [];
  return key
    ? { step: null, what: `the motion repeats, but the record does not match its ${key} in episodes.jsonl` }
    : undefined;
}
