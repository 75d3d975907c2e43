// Replays a record's actions in the current simulator, and finds where the result differs from the record.

import { isDeepStrictEqual } from "node:util";
import { type EpisodeRecord, type EpisodeResult, resultOf } from "../../results/record.ts";
import type { GoalLabel } from "../../scenes/goals/verdict.ts";
import { putBack } from "../../scenes/perturbations/disturbance.ts";
import { RunningEpisode } from "../../scenes/running-episode.ts";
import type { Scene } from "../../scenes/scene.ts";
import { Simulation, type TrueState } from "../../scenes/simulation.ts";
import { length, type Pose, rotationBetween, subtract } from "../../sim/pose.ts";
import { actionFault } from "../../sim/robot/action-spaces.ts";
import type { WorldSpec } from "../../sim/spec.ts";

export interface Divergence {
  /** `record` is a file that does not agree with itself or with its line in `episodes.jsonl`. */
  kind: "physics" | "label" | "frame" | "record";
  /** Null if every step repeats, but the record is not the one that the run wrote. */
  step: number | null;
  /** For a physics difference, the body that is furthest from its recorded pose. */
  body?: string;
  what: string;
}

/** A turn counts as the distance that it moves a point this far from the centre, in metres. */
const LEVER = 0.03;

function physicsDifference(
  { world }: Scene,
  recorded: TrueState,
  replayed: TrueState,
): Pick<Divergence, "body" | "what"> | undefined {
  const poses: [body: string, name: string, Pose, Pose][] = [
    ["hand", "the hand", recorded.robot.hand, replayed.robot.hand],
    ...world.bodies.map(({ name }, i): (typeof poses)[number] => [
      name,
      `"${name}"`,
      recorded.bodies[i],
      replayed.bodies[i],
    ]),
  ];
  const [furthest] = poses
    .filter(([, , was, now]) => !isDeepStrictEqual(was, now))
    .map(([body, name, was, now]) => ({
      body,
      name,
      metres: length(subtract(was.position, now.position)),
      radians: length(rotationBetween(was.orientation, now.orientation)),
    }))
    .sort((a, b) => b.metres - a.metres + LEVER * (b.radians - a.radians));
  if (furthest) {
    const { body, name, metres, radians } = furthest;
    return {
      body,
      what: `${name} is ${(1000 * metres).toFixed(3)} mm and ${radians.toFixed(6)} rad from the record`,
    };
  }
  if (!isDeepStrictEqual(recorded.robot, replayed.robot))
    return { body: "hand", what: "the robot's joints or fingers differ from the record" };
  if (!isDeepStrictEqual(recorded.contacts, replayed.contacts))
    return { body: "hand", what: "the fingers' contacts differ from the record" };
  return undefined;
}

const label = ({ achieved, holds, reason }: GoalLabel): string =>
  `${achieved ? "achieved" : holds ? "holding but not achieved" : "not achieved"} (${reason})`;

/** Returns pairs of a label's key and its difference. Margins are compared only while the physics is still `exact`. */
function labelDifferences(
  { goals }: Scene,
  recorded: TrueState,
  replayed: TrueState,
  exact: boolean,
): [string, string][] {
  const found = goals.flatMap(({ sentence }, i): [string, string][] => {
    const [was, now] = [recorded.verdicts[i], replayed.verdicts[i]];
    const change =
      label(was) !== label(now) || was.holds !== now.holds
        ? `was ${label(was)}, now ${label(now)}`
        : exact && was.margin !== now.margin && `had a margin of ${was.margin}, now ${now.margin}`;
    return change ? [[`goal ${i}`, `the verdict on "${sentence}" ${change}`]] : [];
  });
  if (!isDeepStrictEqual(recorded.excludedInPlace, replayed.excludedInPlace))
    found.push(["exclusions", "the excluded objects differ from the record"]);
  return found;
}

/** A run folder holds no code and starts none, so the labels of a user's own goals cannot be judged again. */
export const hasCustomGoals = ({ scene }: EpisodeRecord): boolean =>
  scene.goals.some(({ verb }) => verb === "custom");

/**
 * Finds the first step at which the physics differs, and the first for each label. `noted` is the episode's line in
 * `episodes.jsonl`. With `otherRules`, labels are not compared, and disturbances happen at their recorded steps.
 */
export function replayRecord(
  record: EpisodeRecord,
  noted: EpisodeResult,
  otherRules: boolean,
  world: WorldSpec,
): Divergence[] {
  const { steps, actionSpace } = record;
  const scene = { ...record.scene, world, ...(hasCustomGoals(record) && { goals: [] }) };
  const found = new Map<string, Divergence>();
  const undisturbed = { ...scene, perturbation: { ...scene.perturbation, undoneGoal: undefined } };
  const simulation = Simulation.start(otherRules ? undisturbed : scene, record.controlHz);
  const episode = new RunningEpisode(simulation, { actionSpace, exact: true });
  try {
    for (const [step, recorded] of steps.entries()) {
      const { trueState } = simulation;
      const physics = found.has("physics") ? undefined : physicsDifference(scene, recorded, trueState);
      if (physics) found.set("physics", { kind: "physics", step, ...physics });
      const labels = otherRules ? [] : labelDifferences(scene, recorded, trueState, !found.has("physics"));
      for (const [about, what] of labels)
        if (!found.has(about)) found.set(about, { kind: "label", step, what });
      const { action } = recorded;
      const fault = action && actionFault(actionSpace, scene.world.joints.length, action);
      if (fault) return [...found.values(), { kind: "record", step, what: fault }];
      const disturbed = steps[step + 1]?.disturbed;
      if (otherRules && disturbed !== undefined) putBack(simulation.world, scene, disturbed);
      if (action) episode.step(action);
    }
    const { success, orderBroken, strictSuccess } = episode.recording(record.fault);
    if (!otherRules && (record.success !== success || record.orderBroken !== orderBroken)) {
      const what =
        record.success === success
          ? "whether the order was kept differs from the record"
          : `the episode now ${success ? "succeeds" : "fails"}`;
      found.set("outcome", { kind: "label", step: steps.length - 1, what });
    } else if (!otherRules && record.strictSuccess !== strictSuccess) {
      const what = `the episode now ${strictSuccess ? "passes" : "fails"} the strict rule`;
      found.set("outcome", { kind: "label", step: steps.length - 1, what });
    }
  } finally {
    simulation.free();
  }
  if (found.size > 0) return [...found.values()];
  const [key] =
    Object.entries(resultOf(record)).find(([name, value]) => noted[name as keyof EpisodeResult] !== value) ??
    [];
  return key
    ? [
        {
          kind: "record",
          step: null,
          what: `the motion repeats, but the record does not match its ${key} in episodes.jsonl`,
        },
      ]
    : [];
}
