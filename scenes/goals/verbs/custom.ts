// `custom`: a module of the user's own says that the object is as it should be, and the object is at rest and let go.

import { resolve } from "node:path";
import { unlessBadInput } from "../../../sim/errors.ts";
import { TABLE } from "../../../sim/spec.ts";
import { isGrasped } from "../../places.ts";
import { handledBody, isArticulated } from "../../scene.ts";
import { checkRest, worldOf } from "../clauses.ts";
import { customCheck } from "../custom/answers.ts";
import { type ModuleFile, readModule } from "../custom/modules.ts";
import type { GoalOf, TaskGoalOf, VerbModule } from "./verb.ts";

/** The keys of a goal in a task file that only this verb takes. */
export const CUSTOM_KEYS = ["module", "sentence", "with", "near_miss"] as const;

interface Settings {
  options: Record<string, unknown>;
  /** A picture shows a miss by more than this margin. Without it, no picture is taken to show the goal. */
  nearMiss?: number;
}

export interface CustomTaskGoal extends TaskGoalOf<"custom">, Settings {
  file: ModuleFile;
  /** The sentence in pieces: text, and the entries whose labels go between. */
  words: (string | number)[];
}

export type CustomGoal = GoalOf<"custom"> & { module: Settings & { hash: string } };

export const custom: VerbModule<CustomTaskGoal, CustomGoal> = {
  description: 'The object or group that a "module" of your own judges',

  resolve(goal) {
    const { written, typed, object, fail } = goal;
    const { module, sentence, with: options = {}, near_miss: nearMiss } = written;
    const count = goal.count();
    if (goal.target() || written.which || written.except)
      fail(`"custom" takes no destination, "which" or "except". Give the module what it needs under "with"`);
    if (!module) return fail(`"custom: ${typed}" needs a "module", such as "module: goal.mjs"`);
    if (!sentence)
      return fail(`"custom: ${typed}" needs a "sentence", such as sentence: "move the {${typed}} aside"`);
    const path = resolve(goal.folder, module);
    const { hash } = unlessBadInput(
      () => readModule(path),
      (message) => fail(`${path} ${message}`, "module"),
    );
    const words = sentence.split(/\{(.*?)\}/).map((part, i) => (i % 2 ? goal.find(part, "sentence") : part));
    return { verb: "custom", object, count, file: { path, hash }, words, options, nearMiss };
  },

  build: ({ object, file: { hash }, words, options, nearMiss }, { objects, groups }) => ({
    verb: "custom",
    objects: groups[object],
    sentence: words
      .map((word) => (typeof word === "string" ? word : objects[groups[word][0]].label))
      .join(""),
    module: { hash, options, nearMiss },
  }),

  check: (goal, { checker, scene: { objects }, historyOf }) =>
    goal.objects.map((index) => {
      const [world, object] = [worldOf(checker), objects[index]];
      const { margin, memory } = customCheck(world, objects, goal, object, historyOf?.(index)?.memory);
      const [body, history] = [handledBody(object), { memory }];
      if (margin < 0) return { reason: "unmet", margin, history };
      if (isGrasped(world, body)) return { reason: "grasped", margin: 0, history };
      const isLoose = !isArticulated(object) && world.spec.bodies[body].mass !== null;
      if (isLoose && world.supports(body).length === 0) return { reason: "unsupported", margin: 0, history };
      return { ...checkRest(world, body, TABLE, margin), history };
    }),
  handGoal: (object, _, bodies) => bodies[object.body].position,

  work: () => 2,
  grasps: "object",
  endsHolding: "nothing",
  showsInPictures: true,
  forms: [],
};
