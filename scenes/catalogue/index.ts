import { CONTAINERS } from "./containers.ts";
import { CONTROLS } from "./controls.ts";
import { FOOD } from "./food.ts";
import { FURNITURE } from "./furniture.ts";
import { ITEMS } from "./items.ts";
import type { ObjectKind } from "./kind.ts";
import { KITCHENWARE } from "./kitchenware.ts";
import { TOOLS } from "./tools.ts";

const ALL = { ...ITEMS, ...FOOD, ...CONTAINERS, ...FURNITURE, ...TOOLS, ...CONTROLS, ...KITCHENWARE };

export type KindName = keyof typeof ALL;

export const KINDS: Record<KindName, ObjectKind> = ALL;
export const KIND_NAMES = Object.keys(KINDS) as KindName[];

/** The kinds that stand in for others under the `objects` perturbation. No built-in task has them, nor does the policy's training. */
export const UNSEEN_SUBSTITUTES: Partial<Record<string, KindName>> = {
  cube: "die",
  apple: "peach",
  can: "jar",
  sponge: "soap",
  lemon: "lime",
  egg: "potato",
  banana: "cucumber",
};

/** What the `distractors` perturbation adds. */
export const DISTRACTOR_KINDS: KindName[] = ["plant", "candle"];
