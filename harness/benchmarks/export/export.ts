import { InputError, suggest } from "../../../sim/errors.ts";
import { checkOutFolder } from "../../destinations.ts";
import type { Observer } from "../../observer.ts";
import { FIELDS } from "../../run/setup/option-table.ts";
import { checkOptions } from "../../run/setup/options.ts";
import { exportCausal } from "../causal/export.ts";
import { exportDecomposition, exportSubtaskStates } from "../ladder/export.ts";
import { exportLerobot } from "../lerobot/export.ts";
import { exportGroundedPlans } from "../plans/export.ts";
import { type ExportKind, type ExportOptions, type ExportResult, SCHEMAS } from "./options.ts";
import { readSources } from "./sources.ts";

/** Draws the episodes of one run folder, or of several, as a dataset. */
export async function exportDataset(
  kind: ExportKind,
  runs: string | readonly string[],
  options: ExportOptions,
  observer: Observer = {},
): Promise<ExportResult> {
  checkOutFolder(FIELDS.out.safeParse(options?.out).data);
  const sources = readSources([runs].flat(), observer);
  switch (kind) {
    case "subtask-states":
      return exportSubtaskStates(sources, checkOptions(SCHEMAS[kind], options), observer);
    case "decomposition":
      return exportDecomposition(sources, checkOptions(SCHEMAS[kind], options), observer);
    case "grounded-plans":
      return exportGroundedPlans(sources, checkOptions(SCHEMAS[kind], options), observer);
    case "causal":
      return exportCausal(sources, checkOptions(SCHEMAS[kind], options), observer);
    case "lerobot":
      return exportLerobot(sources, checkOptions(SCHEMAS[kind], options), observer);
    default:
      throw new InputError(`unknown kind of export "${kind}". ${suggest(kind, Object.keys(SCHEMAS))}`);
  }
}
