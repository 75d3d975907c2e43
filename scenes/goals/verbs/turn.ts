// `turn_on` and `turn_off`: a stove's knob is at one end of its travel, at rest and let go.
import type { Reason } from "../verdict.ts";
import { type JointVerb, jointVerb } from "./joint.ts";

const KNOB_REASONS: Partial<Record<Reason, Reason>> = { "not-open": "not-on", "not-closed": "not-off" };

function turnVerb<Name extends "turn_on" | "turn_off">(verb: Name, state: "on" | "off"): JointVerb<Name> {
  const joint = jointVerb(verb, state === "on" ? 1 : 0);
  return {
    ...joint,
    description: `A stove to turn ${state}`,

    resolve(goal) {
      const { typed, object, entry, fail } = goal;
      const count = goal.count();
      goal.takesOnlyCount();
      if (entry.traits.control !== "knob")
        fail(`"${typed}" (${entry.kind}) has no knob to turn ${state}. Use a "stove"`, verb);
      return { verb, object, count };
    },

    build: (goal, context) => {
      const built = joint.build(goal, context);
      return { ...built, sentence: built.sentence.replace(verb, `turn ${state}`) };
    },

    check: (goal, context) =>
      joint
        .check(goal, context)
        .map((check) => ({ ...check, reason: KNOB_REASONS[check.reason] ?? check.reason })),

    shuts: false,
    forms: [`turn ${state} the STOVE`],
    offeredFor: /\b(turn|switch|heat|boil|boiling|ignite)\b/i,
  };
}

export const turnOn: JointVerb<"turn_on"> = turnVerb("turn_on", "on");
export const turnOff: JointVerb<"turn_off"> = turnVerb("turn_off", "off");
