import { resolve } from "node:path";
import { keyOf, nameOf } from "../../results/record.ts";
import { mergedManifest } from "../../results/store/merge.ts";
import { intactRecord, recordPath } from "../../results/store/records.ts";
import { readRun } from "../../results/store/run-folder.ts";
import { withWriter } from "../../results/store/run-writer.ts";
import { strictObject } from "../../scenes/task/yaml-file.ts";
import { InputError } from "../../sim/errors.ts";
import { checkOutputs, type OutputOptions, writeOutputs } from "../nightly/outputs.ts";
import type { Observer } from "../observer.ts";
import { newFolder } from "./setup/job.ts";
import { FIELDS } from "./setup/option-table.ts";
import { checkOptions } from "./setup/options.ts";
import { type RunSummary, summariseRun } from "./summary.ts";

export interface MergeOptions extends OutputOptions {
  out?: string;
  /** The merged system's name. It is required if the runs have different names. */
  name?: string;
}

const schema = strictObject({
  out: FIELDS.out,
  name: FIELDS.name,
  markdown: FIELDS.markdown,
  junit: FIELDS.junit,
});

/** Copies shards, or runs on other seeds, into one run folder: the same as one machine would have made. */
export async function merge(
  folders: readonly string[],
  options: MergeOptions = {},
  observer: Observer = {},
): Promise<RunSummary> {
  const { out = newFolder("merged-"), name, ...outputs } = checkOptions(schema, options);
  if (folders.length === 0) throw new InputError("there is no run to merge");
  if (folders.some((folder) => resolve(folder) === resolve(out)))
    throw new InputError(`${out} is one of the runs to merge. Choose another --out, or leave it out of them`);
  checkOutputs({ ...outputs, out });
  const parts = folders.map(readRun);
  const manifest = mergedManifest(parts, name);
  const episodes = parts.flatMap(({ folder, results }) => results.map((result) => ({ folder, result })));
  const summary = await withWriter(out, async (writer) => {
    writer.begin(manifest);
    const copied = new Map(writer.results.map((result) => [keyOf(result), result.digest]));
    const other = episodes.find(
      ({ result }) => result.digest && (copied.get(keyOf(result)) ?? result.digest) !== result.digest,
    );
    if (other)
      throw new InputError(
        `${out} has another result for ${nameOf(other.result)} than ${other.folder}. Choose another --out`,
      );
    for (const { folder, result } of episodes) {
      observer.onProgress?.(writer.results.length, episodes.length);
      if (copied.has(keyOf(result))) continue;
      const record = result.outcome === "error" ? undefined : await intactRecord(folder, result);
      if (result.outcome !== "error" && !record)
        throw new InputError(
          `${recordPath(folder, result)}: the record is missing or damaged. Resume ${folder}, which runs that episode again, and merge again`,
        );
      writer.add({ result, record });
    }
    observer.onProgress?.(episodes.length, episodes.length);
    return summariseRun({ folder: out, manifest, results: writer.results }, observer);
  });
  await writeOutputs(summary, outputs);
  return summary;
}
