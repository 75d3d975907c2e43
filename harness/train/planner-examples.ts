// Prints the planner's training examples as JSON lines, for as long as they are read: node planner-examples.js PLANS DATASET...
// It draws on the first PLANS rows of those exports of `grounded_plans`.
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { wordsOf } from "../../policies/learned/planner-input.ts";
import { PLANNING_TASK, requestAt } from "../../policies/train/planning/random-request.ts";
import { mentionsOf } from "../../policies/train/planning/request.ts";
import { referenceCamera } from "../../scenes/placement/workspace.ts";
import { choose, randomStream } from "../../scenes/random.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { project } from "../../sim/camera.ts";
import { Dataset, type Labels } from "../benchmarks/datasets/reader.ts";
import { movesOf, resolveActions } from "../benchmarks/plans/grounded.ts";
import { planKeyOf } from "../benchmarks/plans/score.ts";
import { type ExportedPlan, exampleOf } from "./planner-example.ts";
import { isCountable, recount } from "./recount.ts";

function planOf(row: Labels): ExportedPlan {
  const key = planKeyOf(row);
  const { task, objects, world } = key.scene;
  const request = requestAt(Number(task.replace(`${PLANNING_TASK}-`, "")));
  const entries = request.objects.flatMap(({ count }, entry) => Array<number>(count).fill(entry));
  if (
    objects.length !== entries.length ||
    objects.some(({ kind }, i) => kind !== request.objects[entries[i]].kind)
  )
    throw new Error(`${row.id} was made by other lessons than today's. Export it again`);
  const camera = referenceCamera(world);
  return {
    request,
    objects: objects.map(({ body }, i) => ({
      entry: entries[i],
      point: project(camera, world.bodies[body].pose.position),
    })),
    moves: movesOf(resolveActions(key, key.reference)),
  };
}

const sentencesOf = (words: readonly string[]): string[] =>
  words
    .join(" ")
    .split(/[.!?]/)
    .flatMap((sentence) => sentence.trim() || []);

/** No example has a sentence of a built-in task's instructions. */
const BUILT_IN = new Set(
  selectTasks("all", []).flatMap(({ instruction, implicit = "" }) =>
    sentencesOf(wordsOf(`${instruction}. ${implicit}`)),
  ),
);

function* lines(plans: readonly ExportedPlan[]): Generator<string> {
  const random = randomStream(PLANNING_TASK, 0, "examples");
  const hasException = ({ request }: ExportedPlan): boolean =>
    mentionsOf(request).some((each) => each.by !== "name" && each.except.length > 0);
  // Counts and exceptions are the slowest to learn, so they are drawn more often.
  const drawn = [plans, plans.filter(isCountable), ...Array(3).fill(plans.filter(hasException))].flat();
  for (;;) {
    const example = exampleOf(recount(choose(random, drawn), random), random);
    if (example && !sentencesOf(example.words).some((sentence) => BUILT_IN.has(sentence)))
      yield `${JSON.stringify(example)}\n`;
  }
}

const [count, ...folders] = process.argv.slice(2);
const datasets = await Promise.all(
  folders.map((folder) => Dataset.open(folder, "grounded_plans", ["key"], "train")),
);
const rows = datasets.flatMap((dataset) => dataset.rows).slice(0, Number(count));
await pipeline(Readable.from(lines(rows.map(planOf))), process.stdout).catch((thrown) => {
  if (thrown.code !== "EPIPE") throw thrown;
});
