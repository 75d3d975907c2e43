// Causal-Plan's claim: fine-tuning a real model on generated data helps.
import { createInterface } from "node:readline";
import { packageFile } from "../../sim/package-file.ts";
import { Dataset } from "../benchmarks/datasets/reader.ts";
import { exportDataset } from "../benchmarks/export/export.ts";
import { fromPredictions } from "../benchmarks/score/gather.ts";
import { KINDS } from "../benchmarks/score/kinds.ts";
import { score } from "../benchmarks/score/score.ts";
import { outputOf, type Program, python } from "./programs.ts";
import type { Study } from "./study.ts";
import { gainCell, markdownTable, rateCell, type Trial } from "./trials.ts";

const LESSONS = 400;
const TEST_SEEDS = 4;
/** Two passes over the frames, and one over the questions. */
const STEPS = 240;
/** Each kind of score, with its export and the rows for training and for the test. */
const SETS = [
  { kind: "verification", from: "subtask-states", train: 960, test: 400 },
  { kind: "causal", from: "causal", train: 240, test: 120 },
] as const;
/** A round of the causal questions' types. */
const LEAST_ROWS = 12;
/** The model's own size. At 384 px it is twice as fast, and no longer names what it sees. */
const WORDING = { imageSize: 512, modelPrompts: packageFile("policies/train/tuning/prompts.yaml") };

const MODELS = [
  { name: "before", title: "Before tuning", sight: "pictures", isTuned: false },
  { name: "blind", title: "Tuned and scored without pictures", sight: "blind", isTuned: true },
  { name: "tuned", title: "Tuned", sight: "pictures", isTuned: true },
];

async function urlOf(server: Program): Promise<string> {
  for await (const line of createInterface({ input: server.stdout })) return line;
  throw new Error("the model's server did not start");
}

async function scoreOn(
  study: Study,
  kind: "verification" | "causal",
  model: string,
  baseUrl: string,
): Promise<Trial[]> {
  const [test, scorer] = [study.path("test"), KINDS[kind]];
  const options = { ...WORDING, model, baseUrl, maxCalls: 1, out: study.path(`${kind}-${model}`) };
  study.say(`score ${kind}`);
  const { answers: file, errors } = await score(kind, test, options);
  if (errors > 0) throw new Error(`the model's server failed on ${errors} rows`);
  const dataset = await Dataset.open(test, scorer.config, scorer.columns);
  const { answers } = fromPredictions(file, scorer, dataset, dataset.rows, {});
  return dataset.rows.map((row) => ({
    id: row.id,
    task: row.scene,
    success: scorer.judge(row, answers.get(row.id)?.answer).accuracy?.[0] === 1,
  }));
}

/** Its trials on each of the sets. */
async function tryModel(
  study: Study,
  { name, title, sight, isTuned }: (typeof MODELS)[number],
): Promise<Trial[][]> {
  const adapter = study.path(name);
  study.say(title);
  if (isTuned)
    await outputOf(python("tuning/tune.py", [adapter, study.path("train"), study.scaled(STEPS, 3), sight]));
  const server = python("tuning/serve.py", [study.folder, sight, ...(isTuned ? [adapter] : [])]);
  try {
    const url = await urlOf(server);
    const trials: Trial[][] = [];
    for (const { kind } of SETS) trials.push(await scoreOn(study, kind, name, url));
    return trials;
  } finally {
    server.kill();
  }
}

export async function tuningClaim(study: Study): Promise<string[]> {
  const seeds = study.testSeeds(TEST_SEEDS);
  const lessons = await study.lessons(study.scaled(LESSONS, 20));
  const core = await study.run("core", { suite: "core", seeds, policy: "scripted" });
  for (const { from, train, test } of SETS) {
    study.say(`Exporting ${from}`);
    const chat = {
      ...WORDING,
      chat: true,
      frames: study.scaled(train, LEAST_ROWS),
      out: study.path("train"),
    };
    await exportDataset(from, lessons, chat);
    const plain = {
      imageSize: WORDING.imageSize,
      frames: study.scaled(test, LEAST_ROWS),
      out: study.path("test"),
    };
    await exportDataset(from, core, plain);
  }
  const trials: Trial[][][] = [];
  for (const model of MODELS.toReversed()) trials.unshift(await tryModel(study, model));
  const [before, blind, tuned] = trials;
  const gains = (others: Trial[][]): string[] => tuned.map((own, i) => gainCell(others[i], own));
  return [
    `Accuracy of SmolVLM-256M-Instruct on core, at seeds ${seeds}. Chance is 50% for verification, and 25% for causal questions.`,
    markdownTable([
      ["Model", "score verification", "score causal"],
      ...MODELS.map(({ title }, i) => [title, ...trials[i].map(rateCell)]),
      ["Gain from tuning", ...gains(before)],
      ["Gain from pictures", ...gains(blind)],
    ]),
    "Published (Causal-Plan, arXiv 2606.01810): a million examples take Qwen3-VL-8B from 33.2 to 45.3 on its causal questions.",
  ];
}
