import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { z } from "zod";
import { oneOf, strictObject } from "../../../scenes/task/yaml-file.ts";
import { InputError, suggest } from "../../../sim/errors.ts";
import { checkOutFolder } from "../../destinations.ts";
import type { Observer } from "../../observer.ts";
import { newFolder } from "../../run/setup/job.ts";
import { FIELDS, whole } from "../../run/setup/option-table.ts";
import { checkOptions } from "../../run/setup/options.ts";
import { Dataset, type Labels, type Pictures } from "../datasets/reader.ts";
import { sampleRows } from "../datasets/sample.ts";
import { tags } from "../export/options.ts";
import { FRAMES_ON_SHEET, saveContactSheet } from "./contact-sheet.ts";
import { PANELS_ON_SHEET, planPanel, questionPanel, savePanels } from "./panels.ts";
import { replaceSheets } from "./sheet-folder.ts";

type Page = readonly [Labels, Pictures][];

const SHEETS = {
  "subtask-states": {
    config: "subtask_states",
    columns: ["query_idx", "label", "image_main"],
    rows: FRAMES_ON_SHEET,
    save: saveContactSheet,
  },
  "grounded-plans": {
    config: "grounded_plans",
    columns: ["key", "image_main"],
    rows: PANELS_ON_SHEET,
    save: (page: Page, path: string) => savePanels(planPanel, page, path),
  },
  causal: {
    config: "causal",
    columns: ["question", "options", "answer", "images"],
    rows: PANELS_ON_SHEET,
    save: (page: Page, path: string) => savePanels(questionPanel, page, path),
  },
} as const;
const KINDS = Object.keys(SHEETS) as (keyof typeof SHEETS)[];

const MAX_FRAMES = 1200;

const schema = strictObject({
  kind: oneOf("kind", KINDS).optional(),
  type: FIELDS.suite,
  frames: whole(MAX_FRAMES).default(FRAMES_ON_SHEET),
  tags: tags.optional(),
  seed: whole(Number.MAX_SAFE_INTEGER, 0).default(0),
  split: FIELDS.suite,
  out: FIELDS.out,
});

/** `kind` defaults to the first that the dataset has, `type` is one of causal question, and `seed` draws the rows. */
export type SheetOptions = Partial<Omit<z.output<typeof schema>, "tags">> & { tags?: string | string[] };

/** The default kind for a dataset folder, a config's own folder, or a file in that. Chat examples come last, only to be refused by name. */
function kindOf(path: string): keyof typeof SHEETS {
  const folder = basename(path.endsWith(".parquet") ? dirname(resolve(path)) : resolve(path));
  const has = (config: string): boolean => existsSync(join(path, config));
  return (
    KINDS.find((kind) => has(SHEETS[kind].config)) ??
    KINDS.find((kind) => folder === SHEETS[kind].config || has(`${SHEETS[kind].config}_chat`)) ??
    KINDS[0]
  );
}

/** Draws random rows of a dataset with their labels. */
export async function sheet(
  path: string,
  options: SheetOptions = {},
  observer: Observer = {},
): Promise<{ frames: number; pictures: string[] }> {
  const { kind, type, frames, tags, seed, split, out = newFolder("sheet-") } = checkOptions(schema, options);
  checkOutFolder(out);
  const drawn = kind ?? (type ? "causal" : tags ? "subtask-states" : kindOf(path));
  if (type && drawn !== "causal") throw new InputError("--type is for --kind causal");
  if (tags && drawn !== "subtask-states") throw new InputError("--tags is for --kind subtask-states");
  const { config, columns, rows, save } = SHEETS[drawn];
  const dataset = await Dataset.open(path, config, columns, split);
  const types = [...new Set(dataset.rows.map((row) => row.type))];
  if (type && !types.includes(type.toLowerCase()))
    throw new InputError(
      `${path} has no question of the type "${type}" in ${dataset.split}. ${suggest(type, types)}`,
    );
  const tagged = dataset.rows.filter(
    (row) =>
      (tags?.some((tag) => row.tags.includes(tag)) ?? true) && (!type || row.type === type.toLowerCase()),
  );
  const chosen = sampleRows(tagged, frames, seed);
  if (chosen.length === 0) throw new InputError(`${path} has no frame${tags ? " with those tags" : ""}`);
  observer.onNote?.(`Drawing ${chosen.length} of ${tagged.length} frames of ${dataset.split}`);
  const pictures = await replaceSheets(out, Math.ceil(chosen.length / rows), async (paths) => {
    const page: [Labels, Pictures][] = [];
    let saved = 0;
    for await (const frame of dataset.withPictures(new Set(chosen)))
      if (page.push(frame) === rows || frame[0] === chosen.at(-1)) await save(page.splice(0), paths[saved++]);
  });
  return { frames: chosen.length, pictures };
}
