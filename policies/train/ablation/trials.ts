// One-step tasks after VP-VLA's three (arXiv 2603.22003): sorting waste, picking an egg by colour, and filling a cell of a carton.
import { COLOR_NAMES } from "../../../scenes/catalogue/colors.ts";
import { KINDS, type KindName } from "../../../scenes/catalogue/index.ts";
import type { PerturbationName } from "../../../scenes/perturbations/perturbation.ts";
import { placeScene } from "../../../scenes/placement/place.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";
import type { Scene } from "../../../scenes/scene.ts";
import { Draft } from "../draft.ts";

/** Each has a twin that no training scene has. */
const WASTE: KindName[] = ["can", "apple", "sponge", "cube", "lemon"];
/** Their rows and columns occur in training, but never together. */
const UNSEEN_CELLS = ["row 1 column 3", "row 2 column 1"];
const SEEN_CELLS = Object.keys(KINDS.carton.parts ?? {}).filter((cell) => !UNSEEN_CELLS.includes(cell));

function sorting(draft: Draft): void {
  const waste = shuffled(draft.random, WASTE)
    .slice(0, 3)
    .map((kind) => draft.add(kind, { color: undefined }));
  const bins = (["blue", "green"] as const).map((color) => draft.add("bin", { color }));
  draft.put(waste[0], draft.at(draft.pick(...bins)));
}

function picking(draft: Draft): void {
  const eggs = shuffled(draft.random, COLOR_NAMES)
    .slice(0, 4)
    .map((color) => draft.add("egg", { color }));
  draft.put(eggs[0], draft.at(draft.add("bowl", { color: undefined })));
}

const packing =
  (cells: string[]) =>
  (draft: Draft): void =>
    draft.put(draft.add("egg"), draft.at(draft.add("carton", { color: undefined }), draft.pick(...cells)));

/** Each task as it is trained, and then with something that training lacks. */
export const TRIALS: Record<string, { build: (draft: Draft) => void; perturbation?: PerturbationName }> = {
  sorting: { build: sorting },
  "unseen objects": { build: sorting, perturbation: "objects" },
  picking: { build: picking },
  "unseen colours": { build: picking, perturbation: "colors" },
  packing: { build: packing(SEEN_CELLS) },
  "unseen cells": { build: packing(UNSEEN_CELLS) },
};

export const TRAINED = ["sorting", "picking", "packing"];

export function trialScene(trial: string, seed: number): Scene {
  const { build, perturbation } = TRIALS[trial];
  const draft = new Draft(randomStream("ablation", seed, "task"));
  build(draft);
  return placeScene(draft.task("ablation"), seed, perturbation);
}
