// What the tables, rooms and objects of `scenery` are made of.
import type { Finish, FinishPattern } from "../../../sim/shapes.ts";
import { between, choose, type Random } from "../../random.ts";

type Range = readonly [least: number, most: number];

export interface Material {
  pattern?: FinishPattern;
  /** Metres after which the pattern repeats. */
  size?: Range;
  gloss: Range;
}

/** A material that has colours of its own, in sRGB. */
export interface ColoredMaterial extends Material {
  colors: readonly string[];
}

export interface Paint {
  color: string;
  finish: Finish;
}

const WOODS = ["#c9a877", "#b58a5a", "#d8c29c", "#96683f", "#6b4a32", "#a9744a", "#8d8273"];
const STONES = ["#d8d5ce", "#b9b6b0", "#cfc3ae", "#7c7f82", "#4c5054"];
/** Duller than any colour that a task can name, so that nothing in the room is taken for an object. */
const MUTED = ["#8496a3", "#93a48f", "#c2b49a", "#a78f8a", "#5f6f78", "#d5d0c4", "#6d7563", "#b9c4c6"];
const PALE = ["#e2ded4", "#d5dad9", "#ddd2bd", "#c7d0c2", "#c3ccd6", "#d9c8bf", "#b4b2ac"];

const WOOD: ColoredMaterial = { pattern: "wood", size: [0.6, 1.1], gloss: [0.2, 0.7], colors: WOODS };
const PLANKS: ColoredMaterial = { ...WOOD, pattern: "planks", size: [0.8, 1.4] };
const GRANITE: ColoredMaterial = { pattern: "granite", size: [0.5, 0.9], gloss: [0.4, 0.8], colors: STONES };
const MARBLE: ColoredMaterial = { ...GRANITE, pattern: "marble", size: [0.8, 1.5] };
const CLOTH: ColoredMaterial = { pattern: "cloth", size: [0.3, 0.5], gloss: [0, 0], colors: MUTED };
const TILES: ColoredMaterial = {
  pattern: "tiles",
  size: [0.5, 1.2],
  gloss: [0.4, 0.8],
  colors: [...PALE, ...STONES],
};
const PLASTER: ColoredMaterial = {
  pattern: "plaster",
  size: [0.8, 1.6],
  gloss: [0, 0.1],
  colors: [...PALE, ...MUTED],
};
export const STEEL: ColoredMaterial = {
  pattern: "brushed",
  size: [0.4, 0.8],
  gloss: [0.6, 0.8],
  colors: ["#a9adb1", "#8b9096"],
};
export const LACQUER: ColoredMaterial = { gloss: [0.3, 0.7], colors: [...MUTED, ...PALE] };

export const TABLES = [
  WOOD,
  WOOD,
  PLANKS,
  PLANKS,
  GRANITE,
  MARBLE,
  CLOTH,
  { ...CLOTH, pattern: "gingham" },
  STEEL,
] as const;
export const FLOORS = [PLANKS, PLANKS, { ...TILES, size: [1, 2] }, GRANITE, CLOTH] as const;
export const WALLS = [
  PLASTER,
  PLASTER,
  TILES,
  PLANKS,
  { pattern: "brick", size: [0.8, 1], gloss: [0, 0], colors: ["#a5705a", "#b99a7c", "#d5d0c4"] },
] as const;
export const CABINETS = [WOOD, LACQUER];
export const WORKTOPS = [WOOD, GRANITE, MARBLE, STEEL];

const PLASTIC: Material = { pattern: "plaster", size: [0.08, 0.16], gloss: [0.5, 0.95] };
const GLAZE: Material = { pattern: "marble", size: [0.2, 0.4], gloss: [0.8, 1] };
const SPECKLED: Material = { pattern: "mottled", size: [0.08, 0.16], gloss: [0.6, 0.95] };
const PAINTED_WOOD: Material = { pattern: "wood", size: [0.15, 0.3], gloss: [0.2, 0.6] };
const METAL: Material = { pattern: "brushed", size: [0.1, 0.2], gloss: [0.7, 0.9] };
const PEEL: Material = { pattern: "mottled", size: [0.05, 0.09], gloss: [0.4, 0.8] };
const FABRIC: Material = { pattern: "cloth", size: [0.08, 0.14], gloss: [0, 0.1] };

/** Kinds of object, and what each may be made of. Any other kind is plastic. */
const MADE_OF: [kinds: string, ...Material[]][] = [
  ["cube block die drawer box rack", PAINTED_WOOD, PLASTIC],
  ["tray coaster", PAINTED_WOOD, PLASTIC, METAL],
  ["bowl plate cup mug jar plant", GLAZE, SPECKLED, PLASTIC],
  ["can pot bin battery spoon scoop stove", METAL, PLASTIC],
  ["apple tangerine pear banana egg lemon carrot donut peach lime potato cucumber bean", PEEL],
  ["napkin book carton", FABRIC],
  ["sponge", { pattern: "pores", size: [0.06, 0.1], gloss: [0, 0] }],
  ["basket", { pattern: "wicker", size: [0.08, 0.12], gloss: [0.1, 0.4] }],
  ["paper", { pattern: "print", size: [0.06, 0.09], gloss: [0, 0.2] }],
];

export function materialsOf(kind: string): Material[] {
  const [, ...materials] = MADE_OF.find(([kinds]) => kinds.split(" ").includes(kind)) ?? ["", PLASTIC];
  return materials;
}

/** Each thread generates each variant of a pattern once, and keeps it. */
const VARIANTS = 4;

/** Sizes are in whole millimetres, which keeps records short. */
export const rounded = (value: number): number => Math.round(1000 * value) / 1000;
export const within = (random: Random, [least, most]: Range): number => rounded(between(random, least, most));

export function finishOf({ pattern, size, gloss }: Material, random: Random): Finish {
  const finish = { gloss: within(random, gloss) };
  if (!pattern || !size) return finish;
  const variant = Math.floor(VARIANTS * random());
  const hasGrain = pattern === "wood" || pattern === "planks" || pattern === "brushed";
  const isTurned = hasGrain && random() < 0.5;
  return { ...finish, texture: { pattern, variant, size: within(random, size), isTurned } };
}

/** Red, green and blue from 0 to 255. */
export const levelsOf = (color: string): number[] => [...Buffer.from(color.slice(1), "hex")];

/** One of the materials, in a shade near one of its colours. */
export function paintOf(materials: readonly ColoredMaterial[], random: Random): Paint {
  const material = choose(random, materials);
  const brightness = between(random, 0.9, 1.08);
  const levels = levelsOf(choose(random, material.colors)).map((level) =>
    Math.min(255, level * brightness * between(random, 0.98, 1.02)),
  );
  return { color: `#${Buffer.from(levels).toString("hex")}`, finish: finishOf(material, random) };
}
