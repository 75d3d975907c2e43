// Resolves a task that has passed its schema: names become indices, and impossible goals are refused.

import type { Area } from "../../sim/robot/work-area.ts";
import { TABLE_TOP } from "../../sim/standard-world.ts";
import { KIND_NAMES } from "../catalogue/index.ts";
import { type ObjectKind, relationsOf } from "../catalogue/kind.ts";
import { CUSTOM_KEYS } from "../goals/verbs/custom.ts";
import { VERB_NAMES, VERBS } from "../goals/verbs/index.ts";
import { JOINTED_KINDS_HINT } from "../goals/verbs/joint.ts";
import { halfSize } from "../outline.ts";
import { hasPegs } from "../pegs.ts";
import { isInOrOn, RELATIONS, type Relation, type Target } from "../scene.ts";
import { refuseConflicts, refuseLoops } from "./conflicts.ts";
import { Mistakes } from "./mistakes.ts";
import { noSuchObject } from "./names.ts";
import { normalizeName, type Origin, resolveKinds } from "./resolve-kinds.ts";
import { type DraftTask, MAX_OBJECTS, type WrittenGoal, type WrittenObject } from "./schema.ts";
import { kindOf, type Task, type TaskGoal, type TaskObject } from "./task.ts";
import type { Path } from "./yaml-file.ts";

type Entry = WrittenObject & { name: string; traits: ObjectKind; isOwnKind: boolean };

/** One goal of a task file, as its verb gets it. An object is an index into `entries`. Each method refuses what makes no sense. */
export interface GoalReader {
  written: WrittenGoal;
  /** The name after the verb, with the object that it names. */
  typed: string;
  object: number;
  entry: Entry;
  entries: Entry[];
  allObjectsRead: boolean;
  /** Of the task's file. */
  folder: string;
  /** Refuses the goal, or one of its keys. */
  fail(message: string, key?: string): never;
  /** The object that one of the goal's keys names. */
  find(name: string, key: string): number;
  /** The object that the goal's own starts in. */
  findStart(): number;
  /** Where the goal wants its object, if it says. */
  target(): Target | undefined;
  /** How many of the group it asks for. */
  count(): number;
  /** Refuses a destination, and every other key but `count`. */
  takesOnlyCount(): void;
}

interface Context {
  table: Area;
  /** The objects that could be read. */
  entries: Entry[];
  /** Of all the objects. */
  names: string[];
  folder: string;
  fail: Origin["fail"];
}

/** A larger coordinate was probably meant as centimetres. */
const MOST_METRES = 20;

function find({ entries, names, fail }: Context, typed: string, path: Path): number {
  const index = entries.findIndex(({ name }) => normalizeName(name) === normalizeName(typed));
  if (index >= 0) return index;
  // That object's own mistake has been reported.
  if (names.some((name) => normalizeName(name) === normalizeName(typed))) throw new Mistakes([]);
  return fail(path, noSuchObject(typed, names));
}

function findPart({ entries, fail }: Context, owner: number, typed: string, path: Path): string {
  const { name, kind, traits } = entries[owner];
  const parts = Object.keys(traits.parts ?? {});
  const part = normalizeName(typed).replace(/[\s,]+/g, " ");
  if (parts.includes(part)) return part;
  return fail(
    [...path, "part"],
    `"${name}" (${kind}) has no part "${typed}". ${parts.length > 0 ? `Choose from: ${parts.join(", ")}` : "Leave it out"}`,
  );
}

/** Reads where an object starts, or where a goal wants it. */
function findTarget(
  context: Context,
  entry: Partial<Record<Relation | "part", string>>,
  subject: number,
  path: Path,
): Target | undefined {
  const { entries, fail } = context;
  const [relation, second] = RELATIONS.filter((key) => entry[key] !== undefined);
  if (second) fail(path, `give "${relation}" or "${second}", not both`);
  const typed = entry[relation] ?? "";
  const isTable = normalizeName(typed) === "table";
  if (entry.part !== undefined && (relation !== "in" || isTable))
    fail([...path, "part"], `"${entry.part}" needs an "in" that names its owner`);
  if (!relation) return undefined;
  const here = [...path, relation];
  if (isTable)
    return relation === "on"
      ? { relation, destination: "table" }
      : fail(here, `nothing can be ${relation} the table. Use "on: table"`);
  const destination = find(context, typed, here);
  const { kind, count, traits } = entries[destination];
  if (destination === subject) fail(here, `"${typed}" cannot be ${relation} itself`);
  if (count > 1)
    fail(
      here,
      `"${typed}" is a group of ${count}, so it names no one place. Give that ${kind} an entry of its own`,
    );
  if (!isInOrOn(relation)) return { relation, destination };
  const part = entry.part && findPart(context, destination, entry.part, path);
  if (traits.surface) return { relation: "on", destination };
  const [other] = relationsOf(traits);
  if (relationsOf(traits).includes(relation)) return { relation, destination, part };
  if (hasPegs(traits))
    fail(
      here,
      `"${typed}" (${kind}) holds only what a goal hangs on it. Use the goal { hang: NAME, on: ${typed} }, or "next_to: ${typed}"`,
    );
  return fail(
    here,
    `"${typed}" (${kind}) has no ${relation === "in" ? "inside" : "flat top"}. ${other ? `Use "${other}: ${typed}"` : `Try "next_to: ${typed}"`}`,
  );
}

/** A stove starts on if its first goal is to turn it off. */
function startsOn({ name, turned_on }: Entry, goals: DraftTask["goals"]): boolean {
  const first = goals.find(
    (goal) => normalizeName(goal?.turn_on ?? goal?.turn_off ?? "") === normalizeName(name),
  );
  return turned_on ?? first?.turn_off !== undefined;
}

function resolveObject(context: Context, index: number, goals: DraftTask["goals"]): TaskObject {
  const { fail } = context;
  const entry = context.entries[index];
  const { name, kind, color, count, at, yaw, lying, open, traits } = entry;
  const path = ["objects", name];
  if (normalizeName(name) === "table") fail(path, `"table" is the table's own name. Choose another`);
  if (open !== undefined && (!traits.movingParts || traits.control))
    fail(
      [...path, "open"],
      `${open}, but a ${kind} has no joint to open. ${traits.control === "knob" ? `Use "turned_on"` : JOINTED_KINDS_HINT}`,
    );
  if (entry.turned_on !== undefined && traits.control !== "knob")
    fail([...path, "turned_on"], `${entry.turned_on}, but a ${kind} has no knob. Use a "stove"`);
  if (lying && !traits.upright && !entry.isOwnKind)
    fail(
      [...path, "lying"],
      `true, but a ${kind} has no upright to lie down from. Use a kind that stands, such as a "bottle" or a "can"`,
    );
  const target = findTarget(context, entry, index, path);
  const start =
    target && target.destination !== "table" ? { ...target, destination: target.destination } : undefined;
  if (start && traits.mass === null)
    fail(path, `a ${kind} is fixed to the table, so it cannot start ${start.relation} another object`);
  if (at) {
    const fault = (message: string): never => fail([...path, "at"], `[${at.join(", ")}] ${message}`);
    const [halfX, halfY] = halfSize(traits.outline);
    const { x, y } = context.table;
    if (start) fault(`and "${start.relation}" both place it. Keep one`);
    if (count > 1) fault(`is one place for ${count} objects. Give each an entry, or leave "at" out`);
    if (at[0] - halfX < x[0] || at[0] + halfX > x[1] || at[1] - halfY < y[0] || at[1] + halfY > y[1]) {
      fault(
        `is off the table, which spans x ${x.join(" to ")} and y ${y.join(" to ")} in metres. Try [${(Math.abs(at[0]) > MOST_METRES ? at.map((value) => value / 100) : [0.5, 0]).join(", ")}]`,
      );
    }
  }
  const isOpen = traits.control === "knob" ? startsOn(entry, goals) : (open ?? false);
  const posture = { ...(yaw !== undefined && { yaw: (yaw * Math.PI) / 180 }), ...(lying && { lying }) };
  return { name, kind, color, count, at, open: isOpen, start, ...posture };
}

const VERB_LIST = new Intl.ListFormat("en-GB").format(VERB_NAMES.map((verb) => `"${verb}"`));

function resolveGoal(context: Context, written: WrittenGoal, path: Path): TaskGoal {
  const { entries, names } = context;
  const fail: GoalReader["fail"] = (message, key) => context.fail(key ? [...path, key] : path, message);
  const verbs = VERB_NAMES.filter((key) => written[key] !== undefined);
  if (verbs.length !== 1) fail(`a goal has exactly one of ${VERB_LIST}`);
  const [verb] = verbs;
  const stray = verb !== "custom" && CUSTOM_KEYS.find((key) => written[key] !== undefined);
  if (stray) fail(`only a "custom" goal takes this. Leave it out`, stray);
  const typed = written[verb] ?? "";
  const object = find(context, typed, [...path, verb]);
  const entry = entries[object];
  return VERBS[verb].resolve({
    written,
    typed,
    object,
    entry,
    entries,
    folder: context.folder,
    allObjectsRead: entries.length === names.length,
    fail,
    find: (name, key) => find(context, name, [...path, key]),
    findStart: () => find(context, entry.in ?? "", ["objects", entry.name, "in"]),
    target: () => findTarget(context, written, object, path),
    takesOnlyCount() {
      if (findTarget(context, written, object, path) || written.which || written.except)
        fail(`"${verb}" takes only a name and a "count"`);
    },
    count() {
      const { which, count = which ? 1 : entry.count } = written;
      if (count <= entry.count) return count;
      const message = `${count}, but "${typed}" has only ${entry.count}. Lower it, or raise the object's count`;
      return fail(message, "count");
    },
  });
}

/** Reports every mistake to `origin`. The result holds only if there was none. */
export function resolveTask(
  written: DraftTask,
  origin: Origin,
  table: Area = TABLE_TOP,
  kinds = resolveKinds(written.kinds, origin),
): Pick<Task, "kinds" | "objects" | "goals" | "order" | "source" | "withMeshes"> | undefined {
  const { fail, report, attempt } = origin;
  if ([...kinds.values()].some(({ shapes }) => "path" in shapes)) {
    const withMeshes: Task["withMeshes"] = async () => {
      const { readMeshes } = await import("./read-meshes.ts");
      const task = resolveTask(written, origin, table, await readMeshes(written, kinds));
      origin.throwIfAny();
      return task;
    };
    return { kinds, objects: [], goals: [], order: written.order, source: origin.locate([]), withMeshes };
  }
  const known: string[] = [...kinds.keys(), ...KIND_NAMES];
  const entries = Object.entries(written.objects).flatMap(([name, object]) => {
    const kind = normalizeName(object?.kind ?? "");
    return object && known.includes(kind)
      ? [{ ...object, name, kind, traits: kindOf({ kinds }, { kind }), isOwnKind: kinds.has(kind) }]
      : [];
  });
  const total = entries.reduce((sum, { count }) => sum + count, 0);
  if (total > MAX_OBJECTS) {
    const [{ name, count }] = entries.toSorted((a, b) => b.count - a.count);
    report(
      ["objects", name, "count"],
      `with its ${count}, the task's ${total} objects are over the limit of ${MAX_OBJECTS}. Use fewer`,
    );
  }
  const context = { table, entries, names: Object.keys(written.objects), folder: origin.folder, fail };
  const objects = entries.map((_, index) => attempt(() => resolveObject(context, index, written.goals)));
  const goals = written.goals.map(
    (goal, i) => goal && attempt(() => resolveGoal(context, goal, ["goals", i])),
  );
  attempt(() => refuseLoops(objects, fail));
  if (!objects.every((object) => object !== undefined) || !goals.every((goal) => goal !== undefined))
    return undefined;
  const task = { kinds, objects, goals, order: written.order, source: origin.locate([]) };
  refuseConflicts(task, origin);
  return task;
}
