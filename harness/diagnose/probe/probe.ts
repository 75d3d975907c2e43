// Checks a policy before a long run.

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { median } from "../../../results/statistics/basics.ts";
import { InputError } from "../../../sim/errors.ts";
import { toPng } from "../../../sim/png.ts";
import type { ActionSpace } from "../../../sim/robot/action-spaces.ts";
import { checkOutFolder } from "../../destinations.ts";
import type { Observer } from "../../observer.ts";
import { withResources } from "../../run/resources.ts";
import { checkModelCameras, checkPresetCameras } from "../../run/setup/cameras.ts";
import { checkImportedJob } from "../../run/setup/imported.ts";
import { jobOf, newFolder } from "../../run/setup/job.ts";
import { checkOptions, type RunOptions, runOptionsSchema } from "../../run/setup/options.ts";
import { checkModelRobots, checkPresetRobots, checkShippedRobots } from "../../run/setup/robots.ts";
import { selectEpisodes } from "../../run/setup/selection.ts";
import { withHostPort } from "../../workers/host.ts";
import type { Job } from "../../workers/job.ts";
import type { Sent } from "./ask.ts";
import type { Sample, Sampling } from "./sample.ts";
import type { Sharing } from "./sharing.ts";
import type { Variant } from "./variants.ts";
import { effectOf, type Warning, warningsOf } from "./warnings.ts";

type Range = [least: number, most: number];

export interface ProbeResult {
  task: string;
  seed: number;
  /** What the policy got at the first step. Text and short vectors have their `value`. */
  inputs: { key: string; dtype: string; shape: number[]; value: string | number[] | null }[];
  /** The exact images, at the start and with the object in hand. */
  images: string[];
  /** Null if no answer came. */
  output: {
    actionSpace: ActionSpace;
    /** The keys of a server's response. */
    keys: string[];
    dtype: string;
    shape: number[];
    /** The range of each action dimension, as the policy returned it. */
    ranges: Range[];
    /** The ranges after the preset's conversion, as the arm receives them. */
    appliedRanges: Range[];
    milliseconds: { first: number; median: number; most: number };
    /** The root mean square change of the output on a repeat, and when one input is changed. */
    effects: Record<Variant, number | null>;
  } | null;
  warnings: Warning[];
  /** Whether a server's episodes affect each other. Null for other policies, and after a fault. */
  sharing: Sharing | null;
  /** Why the policy or its server could not go on. */
  fault: string | null;
}

const LONGEST_VECTOR_SHOWN = 32;
const LONGEST_FILE_NAME = 80;

function described(sent: Sent): ProbeResult["inputs"][number] {
  const { key } = sent;
  if ("image" in sent)
    return { key, dtype: "uint8", shape: [sent.image.height, sent.image.width, 3], value: null };
  if ("plain" in sent) {
    const { plain } = sent;
    const dtype = typeof plain === "string" ? "text" : typeof plain === "number" ? "int" : "bool";
    return { key, dtype, shape: [], value: String(plain) };
  }
  return {
    key,
    dtype: "float32",
    shape: sent.shape,
    value: sent.values.length > LONGEST_VECTOR_SHOWN ? null : sent.values,
  };
}

/** An ONNX model declares its inputs in its graph. For other policies, they are what was sent at the first step. */
const inputsOf = ({ model }: Job, { shown }: Sampling): ProbeResult["inputs"] =>
  model?.contract.inputs.map(({ name, form, shape }) => ({
    key: name,
    dtype: form === "bytes" ? "uint8" : "float32",
    shape,
    value: null,
  })) ?? shown[0].sent.map(described);

async function saveImages({ shown }: Sampling, folder: string): Promise<string[]> {
  const paths: string[] = [];
  await mkdir(folder, { recursive: true });
  for (const { step, sent } of shown) {
    for (const [i, { key, image }] of sent.filter((each) => "image" in each).entries()) {
      const path = join(
        folder,
        `step${step}-${i + 1}-${key.replace(/\W/g, "_").slice(0, LONGEST_FILE_NAME)}.png`,
      );
      await writeFile(path, await toPng(image));
      paths.push(path);
    }
  }
  return paths;
}

const rangesOf = (rows: readonly (readonly number[])[]): Range[] =>
  rows[0].map((first, i) =>
    rows.reduce<Range>(
      ([least, most], row) => [Math.min(least, row[i]), Math.max(most, row[i])],
      [first, first],
    ),
  );

function outputOf(actionSpace: ActionSpace, samples: readonly Sample[]): ProbeResult["output"] {
  const [{ keys, dtype, raw, milliseconds }] = samples;
  const times = samples.slice(Number(samples.length > 1)).map((sample) => sample.milliseconds);
  const effect = (variant: Variant): number | null => effectOf(samples, variant);
  return {
    actionSpace,
    keys,
    dtype,
    shape: [raw.length, raw[0].length],
    ranges: rangesOf(samples.flatMap((sample) => sample.raw)),
    appliedRanges: rangesOf(samples.flatMap((sample) => sample.actions)),
    milliseconds: { first: milliseconds, median: median(times), most: Math.max(...times) },
    effects: {
      repeat: effect("repeat"),
      images: effect("images"),
      text: effect("text"),
      marks: effect("marks"),
    },
  };
}

/** Probes on the first task and seed of a run's options. Oracles supply any plan, marks and switching. */
export async function probe(options: RunOptions = {}, observer: Observer = {}): Promise<ProbeResult> {
  const given = checkOptions(runOptionsSchema, options);
  if (given.agent)
    throw new InputError(
      "probe checks a policy. To try an agent, run it on one episode, with --task and --seeds 0",
    );
  checkOutFolder(given.out);
  const planner = given.planner && (given.planner.toLowerCase() === "none" ? "none" : "oracle");
  const switching = given.switching?.toLowerCase() === "none" ? "none" : undefined;
  const checked = { ...given, planner, grounding: undefined, switching };
  const {
    tasks: [task],
    seeds: [seed],
  } = await selectEpisodes(checked);
  const usual = await jobOf(checked);
  // The policy is shown the scripted episode's marks, so the shipped planner and grounding need not be loaded.
  const planned =
    usual.system.planner.type === "learned" ? await jobOf({ ...checked, planner: "oracle" }) : usual;
  checkShippedRobots(planned, [task]);
  checkImportedJob(planned, [task]);
  checkPresetRobots(planned, [task]);
  checkPresetCameras(planned, [task], checked.preset);
  return withResources(planned, checked, 1, observer, async ({ job, host, pool }) => {
    checkModelRobots(job, [task]);
    await checkModelCameras(job, [task]);
    await withHostPort(host, (port) => pool.call("prepare", { job, tasks: [task], seed, port }));
    const sampling = await withHostPort(host, (port) => pool.call("probe", { job, task, seed, port }));
    const { samples, actionSpace, sharing, fault } = sampling;
    return {
      task: task.id,
      seed,
      inputs: inputsOf(job, sampling),
      images: await saveImages(sampling, checked.out ?? newFolder("probe-")),
      output: samples.length > 0 ? outputOf(actionSpace, samples) : null,
      warnings:
        fault === null
          ? warningsOf({
              samples,
              actionSpace,
              controlHz: job.controlHz,
              preset: job.server?.preset,
              sharing,
            })
          : [],
      sharing,
      fault,
    };
  });
}
