// Detects common mistakes in connecting a policy, such as wrong units or an inverted gripper, from its answers.
import type { Preset } from "../../../policies/remote/preset.ts";
import { mean, median, sum } from "../../../results/statistics/basics.ts";
import { add } from "../../../sim/pose.ts";
import { type Action, type ActionSpace, CLOSE, OPEN } from "../../../sim/robot/action-spaces.ts";
import type { Sample } from "./sample.ts";
import type { Sharing } from "./sharing.ts";
import type { Variant } from "./variants.ts";

export interface Warning {
  kind:
    | "inverted-gripper"
    | "constant-gripper"
    | "scale"
    | "reversed-axis"
    | "absolute-as-delta"
    | "delta-as-absolute"
    | "ignores-image"
    | "ignores-prompt"
    | "carries-state"
    | "shared-state";
  message: string;
}

export interface Probed {
  samples: readonly Sample[];
  actionSpace: ActionSpace;
  controlHz: number;
  preset?: Preset;
  sharing?: Sharing | null;
}

/** A pattern counts if it shows in at least this share of the samples. */
const MOSTLY = 0.75;
/** A change of input counts if it moves the answer this many times as much as a repeat does. */
const ABOVE_NOISE = 1.5;
/** Commands this far past a preset's clip are in other units, not overshoot. */
const FAR_PAST_CLIP = 1.5;
/** An axis is reversed if the cosine between its shifts and the scripted policy's is below this. */
const OPPOSED = -0.6;
/** An absolute target lies within `near` of the current pose. Speeds outside `slow` to `fast` suggest wrong units. */
const MOTION = {
  hand: { unit: "m", near: 0.2, slow: 0.02, fast: 1.7 },
  joints: { unit: "rad", near: 0.8, slow: 0.04, fast: 12 },
};

const share = <T>(items: readonly T[], holds: (item: T) => boolean): number =>
  mean(items.map((item) => Number(holds(item)))) ?? 0;
const distance = (from: readonly number[], to: readonly number[]): number =>
  Math.hypot(...from.map((value, i) => value - to[i]));
const gripperOf = (action: Action): number => Math.sign(action[action.length - 1]);
const rounded = (value: number): number => Number(value.toPrecision(2));

function gripper({ samples, preset }: Probed): Warning | undefined {
  const remedy = preset ? "Check `gripper` in the preset" : "Here -1 opens and 1 closes";
  const commands = new Set(samples.flatMap(({ actions }) => actions.map(gripperOf)));
  if (!commands.has(OPEN) || !commands.has(CLOSE))
    return {
      kind: "constant-gripper",
      message: `The gripper is never told to ${commands.has(CLOSE) ? "open" : "close"}. ${remedy}.`,
    };
  const opposed = (scripted: number): boolean =>
    share(
      samples.filter(({ scriptedGripper }) => scriptedGripper === scripted),
      ({ actions }) => gripperOf(actions[0]) === -scripted,
    ) >= MOSTLY;
  if (!opposed(OPEN) || !opposed(CLOSE)) return undefined;
  return {
    kind: "inverted-gripper",
    message: `The gripper seems inverted: it closes on the way to the object, and opens while carrying it. ${remedy}.`,
  };
}

function motion({ samples, actionSpace, controlHz, preset }: Probed): Warning | undefined {
  const ofHand = actionSpace.startsWith("ee_");
  const { unit, near, slow, fast } = ofHand ? MOTION.hand : MOTION.joints;
  const present = ({ robot }: Sample): readonly number[] => (ofHand ? robot.hand.position : robot.joints);
  const where = preset ? "`action` in the preset" : "the policy's action space and units";
  if (actionSpace === "ee_pose" || actionSpace === "joint_position") {
    const gaps = samples.map((sample) => distance(present(sample), sample.actions[0]));
    if (share(gaps, (gap) => gap > near) < MOSTLY) return undefined;
    return {
      kind: "delta-as-absolute",
      message: `Targets lie ${rounded(median(gaps))} ${unit} from the present pose. They may be deltas read as ${actionSpace}, or in other units or another frame. Check ${where}.`,
    };
  }
  const frames = (sample: Sample): (readonly number[])[] =>
    ofHand && preset ? [present(sample), add(sample.robot.hand.position, preset.origin)] : [present(sample)];
  if (
    share(samples, (sample) => frames(sample).some((pose) => distance(pose, sample.raw[0]) < near)) >= MOSTLY
  )
    return {
      kind: "absolute-as-delta",
      message: `Actions follow the present pose, so they seem to be absolute, but are read as ${actionSpace}. Check ${where}.`,
    };

  const scale = (what: string): Warning => ({ kind: "scale", message: `${what}. Check ${where}.` });
  const largest = samples.flatMap(({ raw }) => raw.map((row) => Math.max(...row.slice(0, -1).map(Math.abs))));
  const clip = preset?.action.clip ?? Infinity;
  if (share(largest, (value) => value > FAR_PAST_CLIP * clip) > 1 - MOSTLY)
    return scale(
      `Actions reach ${rounded(largest.reduce((a, b) => Math.max(a, b)))}, and are clipped at ${clip}`,
    );
  const speeds = samples
    .flatMap(({ actions }) =>
      actions.map((action) => Math.hypot(...action.slice(0, ofHand ? 3 : -1)) * (ofHand ? controlHz : 1)),
    )
    .sort((a, b) => a - b);
  const [upperQuartile, top] = [speeds[Math.floor(MOSTLY * speeds.length)], speeds[speeds.length - 1]];
  if (upperQuartile > fast)
    return scale(
      `Actions seem too large: they ask for ${rounded(upperQuartile)} ${unit}/s, which the arm cannot do`,
    );
  return top < slow
    ? scale(`Actions seem too small: the fastest asks for ${rounded(top)} ${unit}/s`)
    : undefined;
}

function direction({ samples, actionSpace, preset }: Probed): Warning | undefined {
  if (actionSpace !== "ee_delta") return undefined;
  const reversed = ["x", "y", "z"].filter((_, axis) => {
    const given = samples.map(({ actions }) => actions[0][axis]);
    const scripted = samples.map(({ scriptedShift }) => scriptedShift?.[axis] ?? 0);
    return (
      sum(given.map((value, i) => value * scripted[i])) <
      OPPOSED * Math.hypot(...given) * Math.hypot(...scripted)
    );
  });
  if (reversed.length === 0) return undefined;
  return {
    kind: "reversed-axis",
    message: `Along ${reversed.join(" and ")} it moves against the scripted policy. ${preset ? "Check the images' `flip`, and the signs of `action.scale`" : "Here x points away from the robot, y to its left, and z up"}.`,
  };
}

/** The root mean square change of the answer when an input changes. Null if there is no such input. */
export function effectOf(samples: readonly Sample[], variant: Variant): number | null {
  const squares = samples.flatMap(({ raw, variants }) =>
    (variants[variant]?.raw ?? [])
      .slice(0, raw.length)
      .flatMap((row, i) => row.map((value, j) => (value - raw[i][j]) ** 2)),
  );
  return squares.length === 0 ? null : Math.sqrt(mean(squares) ?? 0);
}

function ignored({ samples, preset }: Probed): Warning[] {
  const noise = effectOf(samples, "repeat") ?? 0;
  const respondsTo = (variant: Variant): boolean => (effectOf(samples, variant) ?? 0) > ABOVE_NOISE * noise;
  const same = noise > 0 ? "changes no more than between two identical calls" : "does not change";
  const prompt = effectOf(samples, "marks") === null ? "text" : "text or marks";
  const remedy = preset
    ? "Check that the preset has the keys that the server reads."
    : "The policy may not read them.";
  const warnings: Warning[] = [];
  if (!respondsTo("images"))
    warnings.push({ kind: "ignores-image", message: `With other images the output ${same}. ${remedy}` });
  if (!respondsTo("text") && !respondsTo("marks"))
    warnings.push({ kind: "ignores-prompt", message: `With other ${prompt} the output ${same}. ${remedy}` });
  return warnings;
}

export function warningsOf(probed: Probed): Warning[] {
  const { verdict, message = "" } = probed.sharing ?? {};
  // Such a server's answers belong to earlier queries, so the other checks would be meaningless.
  if (verdict === "carried-over") return [{ kind: "carries-state", message }];
  const shared: Warning | undefined = verdict === "shared" ? { kind: "shared-state", message } : undefined;
  return [gripper(probed), motion(probed) ?? direction(probed), ...ignored(probed), shared].filter(
    (warning) => warning !== undefined,
  );
}
