import { join } from "node:path";
import { Dataset, type Labels, type Pictures } from "../results/datasets/reader.ts";
import { sampleRows } from "../results/datasets/sample.ts";
import { FRAMES_ON_SHEET, saveContactSheet } from "../results/pictures/contact-sheet.ts";
import { strictObject } from "../scenes/task/yaml-file.ts";
import { InputError } from "../sim/errors.ts";
import { tags } from "./export/options.ts";
import type { Observer } from "./observer.ts";
import { newFolder } from "./setup/job.ts";
import { checkOptions, FIELDS, whole } from "./setup/options.ts";

export interface SheetOptions {
  frames?: number;
  tags?: string | string[];
  /** Of the random choice of frames. */
  seed?: number;
  split?: string;
  out?: string;
}

const MAX_FRAMES = 1200;

const schema = strictObject({
  frames: whole(MAX_FRAMES).default(FRAMES_ON_SHEET),
  tags: tags.optional(),
  seed: whole(Number.MAX_SAFE_INTEGER, 0).default(0),
  split: FIELDS.suite,
  out: FIELDS.out,
});

/** Draws random frames of a dataset's `subtask_states` with their labels, twelve to a picture. */
export async function sheet(
  path: string,
  options: SheetOptions = {},
  observer: Observer = {},
): Promise<{ frames: number; pictures: string[] }> {
  const { frames, tags, seed, split, out = newFolder("sheet-") } = checkOptions(schema, options);
  const dataset = await Dataset.open(path, "subtask_states", ["query_idx", "label", "image_main"], split);
  const tagged = dataset.rows.filter((row) => tags?.some((tag) => row.tags.includes(tag)) ?? true);
  const chosen = sampleRows(tagged, frames, seed);
  if (chosen.length === 0) throw new InputError(`${path} has no frame${tags ? " with those tags" : ""}`);
  observer.onNote?.(`Drawing ${chosen.length} of ${tagged.length} frames of ${dataset.split}`);
  const pictures: string[] = [];
  const page: [Labels, Pictures][] = [];
  for await (const frame of dataset.withPictures(new Set(chosen))) {
    if (page.push(frame) < FRAMES_ON_SHEET && frame[0] !== chosen.at(-1)) continue;
    pictures.push(join(out, `sheet-${pictures.length + 1}.png`));
    await saveContactSheet(page.splice(0), pictures[pictures.length - 1]);
  }
  return { frames: chosen.length, pictures };
}
