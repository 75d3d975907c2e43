// `turn_on` and `turn_off`: a knob is turned. Only imported scenes have knobs.
import { type JointVerb, jointVerb } from "./joint.ts";

const turnVerb = <Name extends "turn_on" | "turn_off">(verb: Name, state: "on" | "off"): JointVerb<Name> => ({
  ...jointVerb(verb, state === "on" ? 1 : 0),
  description: `A stove to turn ${state}. Only imported scenes have one`,
  resolve: ({ typed, entry, fail }) => fail(`"${typed}" (${entry.kind}) has no knob to turn ${state}`, verb),
  shuts: false,
  forms: [`turn ${state} the STOVE`],
  offeredFor: /\bturn\b/i,
});

export const turnOn: JointVerb<"turn_on"> = turnVerb("turn_on", "on");
export const turnOff: JointVerb<"turn_off"> = turnVerb("turn_off", "off");
