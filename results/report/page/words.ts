// How the page puts numbers and the simulator's labels into words.

import type { Reason, ReasonAndMargin } from "../../../scenes/goals/verdict.ts";
import type { EpisodeEvent } from "../../events.ts";
import { counted } from "../../formats/figures.ts";
import type { Episode } from "../data.ts";

/** A share as a length in CSS or SVG. */
export const cssPercent = (share: number): string => `${100 * share}%`;
export const dateOf = (iso: string): string => `${iso.slice(0, 16).replace("T", " ")} UTC`;
export const variantOf = ({ seed, perturbation }: Episode): string =>
  `seed ${seed}${perturbation === "none" ? "" : `, ${perturbation}`}`;

export const EVENTS: Record<EpisodeEvent["type"], string> = {
  "wrong-object": "The hand grasped an object that no goal moves",
  "missed-grasp": "The fingers closed on nothing",
  dropped: "An object left the fingers while they were told to close",
  "wrong-destination": "An object was let go where it fills no goal",
  "knocked-over": "An object that should stand was tipped",
  "off-table": "An object fell off the table",
  undone: "An achieved goal was lost",
  "order-broken": "A goal was gained before its turn",
  "excluded-touched": "A finger touched an excluded object",
  "excluded-placed": "An excluded object came to where it must not end",
  "too-many": "More were put at a destination than were asked",
  lifted: "An object that was to be pushed was lifted or carried",
  "wrong-button": "A button was pressed that no goal asks for",
  disturbed: "The disturbance moved an object",
  stalled: "The hand stopped moving",
  "out-of-time": "The step limit came while the hand was still moving",
  fault: "The agent threw, or gave an invalid action",
};

const centimetres = (metres: number): string => `${Math.abs(100 * metres).toFixed(1)} cm`;
const ofTravel = (share: number): string => `by ${Math.abs(100 * share).toFixed(0)}% of its travel`;

/** Each reason has its own unit of margin. docs/goals.md lists them. */
const DETAILS: Record<Reason, (margin: number) => string> = {
  outside: (margin) => `by ${centimetres(margin)}`,
  "not-open": ofTravel,
  "not-closed": ofTravel,
  "not-on": ofTravel,
  "not-off": ofTravel,
  "not-pressed": ofTravel,
  "not-upright": (margin) => `by ${Math.abs(margin).toFixed(0)}°`,
  unmet: (margin) => `by ${Number(Math.abs(margin).toPrecision(2))}, in its module's unit`,
  lifted: () => "or carried, at some time",
  handled: () => "by a finger, at some time",
  "not-scooped": () => "but came there in another way",
  "not-brought": () => "by the hand, but came there in another way",
  grasped: () => "by both fingers",
  unsupported: () => "by its destination",
  touched: () => "by a finger",
  moving: () => "",
  settling: (margin) => `for ${counted(Math.abs(margin), "more step")}`,
  surplus: (margin) => `of ${Math.abs(margin)}`,
  "out-of-turn": () => "",
  ok: () => "",
};

export const reasonOf = ({ reason, margin }: ReasonAndMargin): string =>
  `${reason} ${DETAILS[reason](margin)}`.trim();
