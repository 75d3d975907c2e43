// Turns a well-formed task into a meaningful one: names become indices, and what cannot be done is refused.
import { suggest } from "../../sim/errors.ts";
import { TABLE_TOP } from "../../sim/stage.ts";
import { KINDS } from "../catalogue/index.ts";
import { halfSize } from "../outline.ts";
import type { Relation } from "../scene.ts";
import { MAX_OBJECTS, type WrittenGoal, type WrittenObject, type WrittenTask } from "./schema.ts";
import type { Task, TaskGoal, TaskObject } from "./task.ts";
import type { Path } from "./yaml-file.ts";

type Fail = (path: Path, message: string) => never;

interface Context {
  names: string[];
  written: WrittenObject[];
  fail: Fail;
}

const plain = (name: string): string => name.trim().toLowerCase();

function find({ names, fail }: Context, typed: string, path: Path): number {
  const index = names.findIndex((name) => plain(name) === plain(typed));
  return index >= 0 ? index : fail(path, `there is no object "${typed}". ${suggest(typed, names)}`);
}

/** Reads the `in` or `on` of an object or a goal. */
function findPlace(
  context: Context,
  entry: { in?: string; on?: string },
  subject: number,
  path: Path,
): { relation: Relation; destination: number | "table" } | undefined {
  const { written, fail } = context;
  if (entry.in !== undefined && entry.on !== undefined) fail(path, `give "in" or "on", not both`);
  const relation = entry.in === undefined ? "on" : "in";
  const typed = entry[relation];
  if (typed === undefined) return undefined;
  const here = [...path, relation];
  if (plain(typed) === "table") {
    return relation === "on"
      ? { relation, destination: "table" }
      : fail(here, `the table has no inside. Use "on: table"`);
  }
  const destination = find(context, typed, here);
  const { kind, count } = written[destination];
  const { inside, surface, moving, rounded } = KINDS[kind];
  if (destination === subject) fail(here, `"${typed}" cannot be ${relation} itself`);
  if (count > 1)
    fail(
      here,
      `"${typed}" is a group of ${count}, so it names no one place. Give that ${kind} an entry of its own`,
    );
  if (surface) return { relation: "on", destination };
  if (relation === "in" && !inside) fail(here, `"${typed}" (${kind}) has no inside`);
  if (relation === "on" && inside && !moving)
    fail(here, `"${typed}" (${kind}) has no top. Use "in: ${typed}"`);
  if (relation === "on" && rounded)
    fail(here, `nothing stays on "${typed}" (${kind}), which has no flat top`);
  return { relation, destination };
}

function resolveObject(context: Context, index: number): TaskObject {
  const { fail } = context;
  const name = context.names[index];
  const written = context.written[index];
  const { kind, color, count, at, open } = written;
  const path = ["objects", name];
  if (plain(name) === "table") fail(path, `"table" is the table's own name. Choose another`);
  if (open !== undefined && !KINDS[kind].moving)
    fail([...path, "open"], `${open}, but a ${kind} has no joint to open. A drawer has`);
  const place = findPlace(context, written, index, path);
  const start =
    place && place.destination !== "table"
      ? { relation: place.relation, object: place.destination }
      : undefined;
  if (start && KINDS[kind].mass === null)
    fail(path, `a ${kind} is fixed to the table, so it cannot start ${start.relation} another object`);
  if (at) {
    const fault = (message: string): never => fail([...path, "at"], `[${at.join(", ")}] ${message}`);
    const [halfX, halfY] = halfSize(KINDS[kind].outline);
    const { x, y } = TABLE_TOP;
    if (start) fault(`and "${start.relation}" both place it. Keep one`);
    if (count > 1) fault(`is one place for ${count} objects. Give each an entry, or leave "at" out`);
    if (at[0] - halfX < x[0] || at[0] + halfX > x[1] || at[1] - halfY < y[0] || at[1] + halfY > y[1]) {
      fault(
        `is off the table, which spans x ${x.join(" to ")} and y ${y.join(" to ")} in metres. Try [0.5, 0]`,
      );
    }
  }
  return { name, kind, color, count, at, open: open ?? false, start };
}

function resolveGoal(context: Context, goal: WrittenGoal, path: Path): TaskGoal {
  const { written, fail } = context;
  const verbs = (["put", "open", "close"] as const).filter((key) => goal[key] !== undefined);
  if (verbs.length !== 1) fail(path, `a goal has exactly one of "put", "open" and "close"`);
  const [verb] = verbs;
  const typed = goal[verb] ?? "";
  const object = find(context, typed, [...path, verb]);
  const { kind, count: available } = written[object];
  const { count = available } = goal;
  if (count > available)
    fail(
      [...path, "count"],
      `${count}, but "${typed}" has only ${available}. Lower it, or raise the object's count`,
    );
  const place = findPlace(context, goal, object, path);
  if (verb !== "put") {
    if (place) fail(path, `"${verb}" takes no "in" or "on"`);
    if (!KINDS[kind].moving)
      fail([...path, verb], `"${typed}" (${kind}) has no joint to ${verb}. A drawer has`);
    return { verb, object, count };
  }
  if (KINDS[kind].mass === null)
    fail([...path, verb], `"${typed}" (${kind}) is fixed to the table and cannot be moved`);
  return { verb, object, count, ...(place ?? fail(path, `"put: ${typed}" needs "in" or "on"`)) };
}

function refuseLoops(objects: TaskObject[], fail: Fail): void {
  for (const object of objects) {
    let below = object;
    for (let depth = 0; below.start; depth++) {
      if (depth === objects.length) fail(["objects", object.name], `its "in" and "on" go round in a loop`);
      below = objects[below.start.object];
    }
  }
}

/** Outside `milestones` all goals must hold at once, so no thing can serve two. */
function refuseOveruse(objects: TaskObject[], goals: TaskGoal[], fail: Fail): void {
  const left = objects.map((object) => object.count);
  goals.forEach(({ object, count }, i) => {
    left[object] -= count;
    if (left[object] < 0)
      fail(
        ["goals", i],
        `earlier goals already use "${objects[object].name}", and all goals must hold at the end. To do one and then the other, use "order: milestones"`,
      );
  });
}

export function resolveTask(task: WrittenTask, source: string, fail: Fail): Task {
  const context = { names: Object.keys(task.objects), written: Object.values(task.objects), fail };
  const total = context.written.reduce((sum, object) => sum + object.count, 0);
  if (total > MAX_OBJECTS) fail(["objects"], `${total} objects is over the limit of ${MAX_OBJECTS}`);
  const objects = context.names.map((_, index) => resolveObject(context, index));
  refuseLoops(objects, fail);
  const goals = task.goals.map((goal, i) => resolveGoal(context, goal, ["goals", i]));
  if (task.order !== "milestones") refuseOveruse(objects, goals, fail);
  return { ...task, objects, goals, source };
}
