// V2GP's claim: more generated data gives a better planner.
import { writeFileSync } from "node:fs";
import { SHIPPED } from "../../policies/learned/files.ts";
import { count } from "../../results/formats/figures.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { packageFile } from "../../sim/package-file.ts";
import { exportDataset } from "../benchmarks/export/export.ts";
import { openPlanner, type PlanTrial, planTrials } from "./plan-trials.ts";
import { outputOf, type Program, pipeInto, script } from "./programs.ts";
import type { Study } from "./study.ts";
import { gainCell, markdownTable, rateCell } from "./trials.ts";

const PLANS = [15, 150, 1500];
/** Some give no plan, or do not fit on the table. */
const LESSONS = 1640;
/** The same for each size, so that only the data differs. */
const STEPS = 1200;
const TEST_SEEDS = 3;
const NEW_WORDS = packageFile("test/bench/new-words.yaml");

/** Each set of plans holds the smaller ones. Gives the planners' files. */
async function trainPlanners(study: Study, sizes: readonly number[]): Promise<string[]> {
  const lessons = await study.lessons(study.scaled(LESSONS, 30));
  // The planner gets the detector's objects, and never a plan's picture.
  const options = { out: study.path("train"), imageSize: 32 };
  const { out, rows } = await exportDataset("grounded-plans", lessons, options);
  if (rows < Math.max(...sizes)) throw new Error(`the lessons gave only ${rows} plans`);
  const examples = (plans: number): Program => script("harness/train/planner-examples.js", [plans, out]);
  const [classes, words] = [study.path("classes.json"), study.path("words.pt")];
  writeFileSync(classes, await outputOf(script("policies/train/planning/classes.js")));
  await pipeInto(examples(rows), "planning/words.py", [words]);
  const fileOf = (plans: number): string => study.path(`planner-${plans}.onnx`);
  for (const plans of sizes) {
    study.say(`Fitting a planner to ${plans} plans`);
    const args = [fileOf(plans), study.scaled(STEPS, 40), classes, words];
    await pipeInto(examples(plans), "planning/fit_planner.py", args);
  }
  return sizes.map(fileOf);
}

export async function dataClaim(study: Study): Promise<string[]> {
  const sizes = PLANS.map((plans, i) => study.scaled(plans, i + 1));
  const files = [...(await trainPlanners(study, sizes)), SHIPPED.planner];
  const core = selectTasks("core", []).map(({ id }) => id);
  const scenes = { task: [...core, NEW_WORDS], seeds: study.testSeeds(TEST_SEEDS) };
  const trials = await planTrials(study, scenes, await Promise.all(files.map(openPlanner)));
  const groups: Record<string, (trial: PlanTrial) => boolean> = {
    "core, explicit": ({ task, isImplicit }) => core.includes(task) && !isImplicit,
    "core, implicit": ({ task, isImplicit }) => core.includes(task) && isImplicit,
    "New words": ({ task }) => !core.includes(task),
    All: () => true,
  };
  const rows = [...sizes.map(count), "Shipped"].map((name, i) => [
    name,
    ...Object.values(groups).map((isIn) => rateCell(trials[i].filter(isIn))),
    i === 0 ? "" : gainCell(trials[i - 1], trials[i]),
  ]);
  return [
    `Task success offline, at seeds ${scenes.seeds}. The shipped planner also had more steps of training.`,
    markdownTable([["Plans", ...Object.keys(groups), "Gain of all, over the row above"], ...rows]),
    "Published (V2GP, arXiv 2603.13433): 43,462 generated plans make Qwen3-VL-4B and 32B better planners than none do.",
  ];
}
