import { checkImportedRenderer } from "../../../scenes/libero/limits.ts";
import { InputError, suggest } from "../../../sim/errors.ts";
import { checkOutFolder } from "../../destinations.ts";
import type { Observer } from "../../observer.ts";
import { FIELDS } from "../../run/setup/option-table.ts";
import { checkOptions } from "../../run/setup/options.ts";
import { exportCausal } from "../causal/export.ts";
import { exportDecomposition, exportSubtaskStates } from "../ladder/export.ts";
import { exportLerobot } from "../lerobot/export.ts";
import { exportObjects } from "../objects/export.ts";
import { exportGroundedPlans } from "../plans/export.ts";
import { type Checked, type ExportKind, type ExportOptions, type ExportResult, SCHEMAS } from "./options.ts";
import { readSources } from "./sources.ts";

const EXPORTERS = {
  "subtask-states": exportSubtaskStates,
  decomposition: exportDecomposition,
  "grounded-plans": exportGroundedPlans,
  causal: exportCausal,
  objects: exportObjects,
  lerobot: exportLerobot,
};

/** The others need objects that can be edited, or goals that tableloop's own rules judge. */
const TAKING_IMPORTED: readonly ExportKind[] = ["subtask-states", "decomposition", "lerobot"];

/** Draws the episodes of one run folder, or of several, as a dataset. */
export async function exportDataset(
  kind: ExportKind,
  runs: string | readonly string[],
  options: ExportOptions,
  observer: Observer = {},
): Promise<ExportResult> {
  checkOutFolder(FIELDS.out.safeParse(options?.out).data);
  const sources = readSources([runs].flat(), observer);
  if (!Object.hasOwn(SCHEMAS, kind))
    throw new InputError(`unknown kind of export "${kind}". ${suggest(kind, Object.keys(SCHEMAS))}`);
  const imported = sources.episodes.find((episode) => episode.imported)?.key.task;
  if (imported && !TAKING_IMPORTED.includes(kind))
    throw new InputError(
      `${kind} cannot be made from an imported task such as ${imported}. Choose from: ${TAKING_IMPORTED.join(", ")}`,
    );
  if (imported) checkImportedRenderer(imported, options?.renderer);
  const checked = checkOptions<Pick<Checked<ExportKind>, "vary">>(SCHEMAS[kind], options);
  if (imported && checked.vary?.includes("scenery"))
    throw new InputError(
      `--vary scenery: ${imported} is an imported task, which has its own. Choose from: camera, light`,
    );
  return EXPORTERS[kind](sources, checked as never, observer);
}
