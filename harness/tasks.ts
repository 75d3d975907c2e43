import { join } from "node:path";
import { parseSeeds } from "../results/seeds.ts";
import { safeName } from "../results/store/records.ts";
import { KIND_NAMES, KINDS } from "../scenes/catalogue/index.ts";
import { relationsOf } from "../scenes/catalogue/kind.ts";
import { forbiddenButtons } from "../scenes/goals/verbs/press.ts";
import { importedPart, isLiberoSuite } from "../scenes/libero/suites.ts";
import { assemble } from "../scenes/placement/assemble.ts";
import type { Order, Scene } from "../scenes/scene.ts";
import { putSentence } from "../scenes/sentences.ts";
import { loadTasks, selectTasks } from "../scenes/task/library.ts";
import { colorOf, subgoalCount, type Task, type TaskObject } from "../scenes/task/task.ts";
import { InputError } from "../sim/errors.ts";
import { loadEngines } from "../sim/mujoco/mujoco.ts";
import { AXES, at, ORIGIN } from "../sim/pose.ts";
import { extent } from "../sim/shapes.ts";
import { checkDestinations, checkOutFolder } from "./destinations.ts";
import type { Observer } from "./observer.ts";

export interface TaskListing {
  id: string;
  family: string;
  /** How many subgoals it has: "two cubes" is two. */
  goals: number;
  instruction: string;
  implicit: string | null;
}

export interface TaskDescription extends TaskListing {
  order: Order;
  objects: { name: string; kind: string; color: string; count: number; starts: string | null }[];
  subgoals: string[];
  /** Placements that must not hold at the end of the episode. */
  exclusions: string[];
}

export interface KindListing {
  kind: string;
  color: string;
  /** Metres along x, y and z. */
  size: number[];
  /** Kilograms, or null if it is fixed to the table. */
  mass: number | null;
  /** The relations for which it can be the destination. */
  holds: string[];
}

const listingOf = (task: Task): TaskListing => ({
  id: task.id,
  family: task.family,
  goals: subgoalCount(task),
  instruction: task.instruction,
  implicit: task.implicit ?? null,
});

/** Of a partly imported suite, it lists the tasks that are there, and notes that others are not. */
export function listTasks(suite = "all", observer: Observer = {}): TaskListing[] {
  if (!isLiberoSuite(suite.toLowerCase())) return selectTasks(suite, []).map(listingOf);
  const { tasks, note } = importedPart(suite.toLowerCase());
  if (note) observer.onNote?.(note);
  return tasks.map(listingOf);
}

function startOf({ objects }: Task, { kind, start, at, open, lying, yaw }: TaskObject): string | null {
  const facts = [
    open && (kind === "stove" ? "turned on" : "open"),
    lying && "lying",
    start && `${start.relation} ${start.part ? `${start.part} of ` : ""}${objects[start.destination].name}`,
    at && `at [${at.join(", ")}]`,
    yaw !== undefined && `yaw ${Number(((yaw * 180) / Math.PI).toFixed(3))}°`,
  ];
  return facts.filter(Boolean).join(", ") || null;
}

const exclusionsOf = (scene: Scene): string[] => [
  ...scene.exclusions.map((exclusion) =>
    putSentence(`"${scene.objects[exclusion.object].name}"`, exclusion, scene.objects),
  ),
  ...forbiddenButtons(scene).map((button) => `press "${scene.objects[button].name}"`),
];

function objectsOf(task: Task): TaskDescription["objects"] {
  if (task.imported)
    return assemble(task, 0).scene.objects.map(({ name, kind, color }) => ({
      name,
      kind,
      color,
      count: 1,
      starts: null,
    }));
  return task.objects.map((object) => ({
    name: object.name,
    kind: object.kind,
    color: colorOf(task, object),
    count: object.count,
    starts: startOf(task, object),
  }));
}

/** Describes a built-in or imported task, or every task in a file. */
export async function describeTasks(
  idOrFile: string,
  { setup }: { setup?: string } = {},
): Promise<TaskDescription[]> {
  return (await loadTasks(undefined, [idOrFile], setup)).map((task) => ({
    ...listingOf(task),
    order: task.order,
    objects: objectsOf(task),
    subgoals: assemble(task, 0).scene.goals.map(({ sentence }) => sentence),
    exclusions: exclusionsOf(assemble(task, 0).scene),
  }));
}

export function listKinds(): KindListing[] {
  return KIND_NAMES.map((kind) => {
    const { color, mass, solids } = KINDS[kind];
    const size = AXES.map((axis) => extent(solids, at(ORIGIN), axis)).map(
      ([least, most]) => Math.round(1000 * (most - least)) / 1000,
    );
    return { kind, color, size, mass, holds: relationsOf(KINDS[kind]) };
  });
}

const MAX_PICTURED_SEEDS = 10;

/** Draws a built-in task, or each task of a file, into a folder. Returns the pictures' paths. */
export async function drawTasks(
  idOrFile: string,
  folder: string,
  { seeds: typedSeeds = "0..2", setup }: { seeds?: string; setup?: string } = {},
): Promise<string[]> {
  const seeds = parseSeeds(typedSeeds);
  checkOutFolder(folder);
  if (seeds.length > MAX_PICTURED_SEEDS)
    throw new InputError(`--seeds: a picture shows at most ${MAX_PICTURED_SEEDS}, not ${seeds.length}`);
  const { placeScene } = await import("../scenes/placement/place.ts");
  const { saveTaskPicture } = await import("./benchmarks/sheet/draw.ts");
  const tasks = await loadTasks(undefined, [idOrFile], setup);
  await loadEngines(tasks);
  const paths = tasks.map(({ id }) => join(folder, `${safeName(id)}.png`));
  for (const picture of paths) checkDestinations({ files: { out: picture }, inputs: [idOrFile] });
  for (const [i, task] of tasks.entries())
    await saveTaskPicture(
      seeds.map((seed) => placeScene(task, seed)),
      paths[i],
    );
  return paths;
}
