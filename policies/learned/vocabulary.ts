// What the shipped planner and grounding were trained for. The order of each list is that of the networks' classes.
import { COLOR_NAMES, UNSEEN_COLOR_NAMES } from "../../scenes/catalogue/colors.ts";
import { KINDS, type KindName } from "../../scenes/catalogue/index.ts";

/** What the hand carries. */
export const LOOSE_KINDS: readonly KindName[] = [
  ...(["cube", "block", "ball", "can", "bottle", "cup", "milk", "sponge", "napkin", "book"] as const),
  ...(["paper", "battery", "marker", "die", "jar", "soap", "candle", "plant", "apple", "tangerine"] as const),
  ...(["pear", "banana", "egg", "lemon", "carrot", "donut", "peach", "lime", "potato", "cucumber"] as const),
];
export const isLoose = ({ kind }: { kind: string }): boolean => LOOSE_KINDS.includes(kind as KindName);
export const CONTAINER_KINDS: readonly KindName[] = ["bowl", "plate", "tray", "bin", "pot", "basket"];
export const FURNITURE_KINDS: readonly KindName[] = ["drawer", "box"];
export const KNOWN_KINDS: readonly KindName[] = [
  ...LOOSE_KINDS,
  ...CONTAINER_KINDS,
  ...FURNITURE_KINDS,
  "carton",
  "coaster",
];
export const isKnownLabel = (label: string): boolean =>
  KNOWN_KINDS.some((kind) => ` ${label}`.endsWith(` ${kind}`));
export const KNOWN_COLORS: readonly string[] = [...COLOR_NAMES, ...UNSEEN_COLOR_NAMES];
export const CELLS: readonly string[] = Object.keys(KINDS.carton.parts ?? {});

export const ACTION_VERBS = ["end", "grasp", "place", "open", "close"] as const;

/** The side of the main image that the detector reads. */
export const PICTURE_SIDE = 448;

/** Of an instruction, with its punctuation. The planner has a position for each, and one for a blank. */
export const MAX_WORDS = 255;
