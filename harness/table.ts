import { z } from "zod";
import { readRun } from "../results/store/run-folder.ts";
import { type RunTable, tableOf } from "../results/table/table.ts";
import { tableMarkdown } from "../results/table/text.ts";
import { strictObject } from "../scenes/task/yaml-file.ts";
import { InputError } from "../sim/errors.ts";
import { checkDestinations } from "./destinations.ts";
import { writeOutput } from "./nightly/outputs.ts";
import { FIELDS } from "./run/setup/option-table.ts";
import { checkOptions } from "./run/setup/options.ts";

export interface TableOptions {
  /** Call a lead a difference even if the runs had unequal terms or simulators, as that is the experiment. */
  allowEasier?: boolean;
  /** Files to write. */
  markdown?: string;
  csv?: string;
}

const schema = strictObject({
  allowEasier: FIELDS.allowEasier,
  markdown: FIELDS.markdown,
  csv: FIELDS.markdown,
});
const folderList = z.array(z.string()).min(1);

/** Sets runs side by side, task by task, and tests which of them differ. */
export async function table(folders: readonly string[], options: TableOptions = {}): Promise<RunTable> {
  const { allowEasier, markdown, csv } = checkOptions(schema, options);
  if (!folderList.safeParse(folders).success) throw new InputError("give a list of one or more run folders");
  checkDestinations({ files: { markdown, csv } });
  const found = tableOf(folders.map(readRun), { allowEasier });
  if (markdown) writeOutput(markdown, tableMarkdown(found));
  if (csv) writeOutput(csv, (await import("../results/table/csv.ts")).tableCsv(found));
  return found;
}
