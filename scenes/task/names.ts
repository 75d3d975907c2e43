// Checks the names of kinds and objects in a task as it was typed, whatever else is wrong with it.

import { z } from "zod";
import { COMMAND } from "../../sim/command-name.ts";
import { suggest } from "../../sim/errors.ts";
import { KIND_NAMES } from "../catalogue/index.ts";
import { VERB_NAMES } from "../goals/verbs/index.ts";
import { RELATIONS } from "../scene.ts";
import { normalizeName, type Origin } from "./resolve-kinds.ts";
import { name } from "./schema.ts";
import type { Path } from "./yaml-file.ts";

const fields = z.record(z.string(), z.unknown());
type Entry = z.output<typeof fields>;
const outline = z.object({
  kinds: fields.default({}),
  objects: z.record(z.string(), fields.catch({})),
  goals: z.array(fields.catch({})).catch([]),
});

const SUBJECT_KEYS = [...VERB_NAMES, "except"];

export const noSuchObject = (typed: string, names: readonly string[]): string =>
  `there is no object "${typed}". ${suggest(typed, names)}`;

const namesIn = (value: unknown): string[] =>
  [value].flat().flatMap((each) => name.safeParse(each).data ?? []);

export function checkNames(task: unknown, { report }: Origin): void {
  const { data } = outline.safeParse(task);
  if (!data) return;
  const kinds: string[] = [...Object.keys(data.kinds).map(normalizeName), ...KIND_NAMES];
  const objects = Object.keys(data.objects);
  const check = (entry: Entry, path: Path, keys: readonly string[], also?: string): void => {
    for (const key of keys)
      for (const typed of namesIn(entry[key]))
        if (
          normalizeName(typed) !== also &&
          !objects.some((each) => normalizeName(each) === normalizeName(typed))
        )
          report([...path, key], noSuchObject(typed, objects));
  };
  for (const [label, object] of Object.entries(data.objects)) {
    for (const kind of namesIn(object.kind).filter((each) => !kinds.includes(normalizeName(each))))
      report(
        ["objects", label, "kind"],
        `unknown kind "${kind}". ${suggest(kind, kinds)} See: ${COMMAND} tasks list --kinds`,
      );
    check(object, ["objects", label], ["in", "on"], "table");
  }
  for (const [i, goal] of data.goals.entries()) {
    check(goal, ["goals", i], SUBJECT_KEYS);
    check(goal, ["goals", i], RELATIONS, "table");
  }
}
