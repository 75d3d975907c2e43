// Random tasks to learn from. None is a task of any suite.
import { FOOD } from "../../scenes/catalogue/food.ts";
import { DISTRACTOR_KINDS, KINDS, type KindName, UNSEEN_SUBSTITUTES } from "../../scenes/catalogue/index.ts";
import { ITEMS } from "../../scenes/catalogue/items.ts";
import { perturbScene } from "../../scenes/perturbations/perturb-scene.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream, shuffled } from "../../scenes/random.ts";
import { ON_TABLE, type Scene } from "../../scenes/scene.ts";
import type { Task } from "../../scenes/task/task.ts";
import { Draft } from "./draft.ts";

const HELD_OUT = [...Object.values(UNSEEN_SUBSTITUTES), ...DISTRACTOR_KINDS];
const LOOSE = [...Object.keys({ ...ITEMS, ...FOOD }), "cube", "cube", "egg"].filter(
  (kind) => !HELD_OUT.includes(kind as KindName),
) as KindName[];
const CONTAINERS: KindName[] = ["bowl", "bowl", "plate", "tray", "bin", "bin", "pot", "basket"];
/** What a drawer can be shut on. */
const LOW: KindName[] = ["cube", "cube", "egg", "egg", "marker", "battery", "sponge", "block", "lemon"];
const BASES: KindName[] = ["cube", "cube", "cube", "can", "book", "coaster", "block"];
const VARIED = ["camera", "light", "table"] as const;
const VARIED_SHARE = 0.4;

export const TRAINING_TASK = "training";

/** Several objects, often alike, into containers that fill up. */
function filling(draft: Draft): void {
  const containers = draft.several(CONTAINERS, draft.pick(1, 1, 2));
  const kinds = draft.pick(LOOSE, [draft.pick(...LOOSE), draft.pick(...LOOSE)]);
  for (const object of draft.several(kinds, draft.pick(2, 3, 4, 5, 6)))
    draft.put(object, draft.at(draft.pick(...containers)));
  draft.several(LOOSE, draft.pick(0, 1, 2));
}

/** Out of a crowd, or out of another container. */
function fetching(draft: Draft): void {
  const [from, to] = draft.several(CONTAINERS, 2);
  const objects = draft.several(LOOSE, draft.pick(5, 7, 9));
  for (const object of objects.slice(0, draft.pick(0, 1, 2))) draft.objects[object].start = draft.at(from);
  for (const object of objects.slice(0, 3))
    draft.put(object, draft.objects[object].start ? draft.pick(draft.at(to), ON_TABLE) : draft.at(to));
}

function stacking(draft: Draft): void {
  const tower = [draft.add(draft.pick(...BASES)), ...draft.several(["cube"], draft.pick(1, 2, 2, 3))];
  const [standing, container] = [draft.random() < 0.25, draft.add(draft.pick(...CONTAINERS))];
  for (const [below, object] of tower.slice(1).entries()) {
    if (standing) draft.objects[object].start = draft.at(tower[below]);
    draft.put(object, standing ? draft.pick(ON_TABLE, draft.at(container)) : draft.at(tower[below]));
  }
  draft.several(LOOSE, draft.pick(0, 2));
}

function packing(draft: Draft): void {
  const carton = draft.add("carton");
  const cells = shuffled(draft.random, Object.keys(KINDS.carton.parts ?? {})).map((part) =>
    draft.at(carton, part),
  );
  const packed = cells.splice(0, draft.pick(0, 2, 3, 4)).map((start) => draft.add("egg", { start }));
  const elsewhere = [ON_TABLE, draft.at(draft.add(draft.pick("bowl", "plate"))), ...cells.splice(0, 1)];
  for (const egg of packed.slice(0, draft.pick(0, 1, 2))) draft.put(egg, elsewhere.pop() ?? ON_TABLE);
  for (const cell of cells.slice(0, 4)) draft.put(draft.add("egg"), cell);
}

function stowing(draft: Draft): void {
  const open = draft.random() < 0.25;
  const drawer = draft.add("drawer", { open });
  if (!open) draft.goals.push({ verb: "open", object: drawer, count: 1 });
  if (draft.random() < 0.4)
    draft.put(
      draft.add(draft.pick(...LOW), { start: draft.at(drawer) }),
      draft.at(draft.add(draft.pick("plate", "bowl"))),
    );
  for (const object of draft.several(LOW, draft.pick(0, 1, 1, 3))) draft.put(object, draft.at(drawer));
  draft.goals.push({ verb: "close", object: drawer, count: 1 });
  draft.several(LOOSE, draft.pick(0, 2));
  draft.order = "milestones";
}

const LESSONS = [
  filling,
  filling,
  filling,
  filling,
  fetching,
  fetching,
  stacking,
  stacking,
  packing,
  stowing,
  stowing,
];

export function trainingTask(seed: number): Task {
  const draft = new Draft(randomStream(TRAINING_TASK, seed, "task"));
  draft.pick(...LESSONS)(draft);
  return draft.task(TRAINING_TASK);
}

/** Camera, light and table each differ from the usual one at random. It throws if the task does not fit on the table. */
export function trainingScene(seed: number): Scene {
  const random = randomStream(TRAINING_TASK, seed, "variation");
  return VARIED.filter(() => random() < VARIED_SHARE).reduce(
    (scene, name) => perturbScene(scene, name, random),
    placeScene(trainingTask(seed), seed),
  );
}
