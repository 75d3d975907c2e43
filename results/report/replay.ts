// An episode as the report's page plays it: what is drawn and said at each step, in about a fifth of its record's size.
// The page uses this too, so it needs nothing of Node.
import type { Directive } from "../../policies/parts.ts";
import type { GoalLabel } from "../../scenes/goals/verdict.ts";
import type { Pose } from "../../sim/pose.ts";
import type { WorldState } from "../../sim/spec.ts";
import type { EpisodeRecord } from "../record.ts";
import { FROM_STORED, renameKeys, sceneFromStored } from "../store/format/projection.ts";
import type { StoredRecord } from "../store/format/record.ts";

export interface ReplayStep extends WorldState {
  verdicts: GoalLabel[];
  directive?: Directive;
}

/** The bodies of its scene have no solids. */
export interface Replay extends Pick<EpisodeRecord, "scene" | "controlHz" | "events" | "queries" | "calls"> {
  steps: ReplayStep[];
}

/** What changes only now and then. */
interface Labels {
  gripper: number;
  grasping: boolean;
  verdicts: Omit<GoalLabel, "margin">[];
  directive?: Directive;
}

export interface PackedReplay
  extends Pick<StoredRecord, "scene" | "controlHz" | "events" | "queries" | "calls"> {
  /** Each number of a step through time, times `RESOLUTION`, as the changes of its changes. Smooth motion makes those small. */
  tracks: number[][];
  labels: [fromStep: number, Labels][];
}

/** Numbers are kept to a tenth of a millimetre, or of a milliradian. */
const RESOLUTION = 1e4;
/** Margins keep the millionths that the record has, since the page rounds them again. */
const MARGIN_SCALE = 100;
const POSE_NUMBERS = 7;

type StoredStep = StoredRecord["steps"][number];

function numbersOf({ robot, bodies, verdicts }: StoredStep): number[] {
  const { joints, hand, opening, fingers = [opening / 2, opening / 2] } = robot;
  const numbers = [...joints, ...fingers];
  for (const { position, orientation } of [hand, ...bodies]) numbers.push(...position, ...orientation);
  for (const { margin } of verdicts) numbers.push(MARGIN_SCALE * (margin ?? 0));
  return numbers;
}

/** Turns a track, in place, into its changes from step to step. */
function differentiate(track: number[]): number[] {
  for (let step = track.length - 1; step > 0; step--) track[step] -= track[step - 1];
  return track;
}

function integrate(track: number[]): number[] {
  let sum = 0;
  return track.map((change) => {
    sum += change;
    return sum;
  });
}

export function packReplay({ scene, controlHz, events, queries, calls, steps }: StoredRecord): PackedReplay {
  const rows = steps.map(numbersOf);
  const tracks = rows[0].map((_, i) =>
    differentiate(differentiate(rows.map((row) => Math.round(RESOLUTION * row[i])))),
  );
  const labels: PackedReplay["labels"] = [];
  let last = "";
  for (const [step, { robot, verdicts, directive }] of steps.entries()) {
    const now = {
      gripper: robot.gripper,
      grasping: robot.grasping,
      verdicts: verdicts.map(({ holds, achieved, reason }) => ({ holds, achieved, reason })),
      directive: directive as Directive | undefined,
    };
    const text = JSON.stringify(now);
    if (text !== last) labels.push([step, now]);
    last = text;
  }
  const bodies = scene.world.bodies.map((body) => ({ ...body, solids: [] }));
  return {
    scene: { ...scene, world: { ...scene.world, bodies } },
    controlHz,
    events,
    queries,
    calls,
    tracks,
    labels,
  };
}

function poseAt(numbers: number[], start: number): Pose {
  const [x, y, z, ...turn] = numbers.slice(start, start + POSE_NUMBERS);
  const [i, j, k, w] = turn.map((part) => part / Math.hypot(...turn));
  return { position: [x, y, z], orientation: [i, j, k, w] };
}

export function unpackReplay({ scene, events, tracks: packed, labels, ...rest }: PackedReplay): Replay {
  const tracks = packed.map((track) => integrate(integrate(track)));
  const { joints, bodies } = scene.world;
  const handAt = joints.length + 2;
  const marginsAt = handAt + POSE_NUMBERS * (1 + bodies.length);
  const changes = new Map(labels);
  let [[, now]] = labels;
  const steps = tracks[0].map((_, step): ReplayStep => {
    now = changes.get(step) ?? now;
    const numbers = tracks.map((track) => track[step] / RESOLUTION);
    const [left, right] = numbers.slice(joints.length);
    return {
      robot: {
        joints: numbers.slice(0, joints.length),
        hand: poseAt(numbers, handAt),
        opening: left + right,
        fingers: [left, right],
        gripper: now.gripper,
        grasping: now.grasping,
      },
      bodies: bodies.map((_, body) => poseAt(numbers, handAt + POSE_NUMBERS * (1 + body))),
      verdicts: now.verdicts.map((verdict, goal) => ({
        ...verdict,
        margin: numbers[marginsAt + goal] / MARGIN_SCALE,
      })),
      directive: now.directive,
    };
  });
  return {
    ...rest,
    scene: sceneFromStored(scene),
    events: events.map((event) => renameKeys(event, FROM_STORED)),
    steps,
  } as Replay;
}
