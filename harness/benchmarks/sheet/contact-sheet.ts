// A dataset's frames beside their labels.

import { INK, LINE_HEIGHT, saveGrid } from "../../../results/pictures/canvas.ts";
import { CAMERA_NAMES } from "../../../sim/spec.ts";
import { observationOf } from "../datasets/observations.ts";
import type { Labels, Pictures } from "../datasets/reader.ts";

const SIDE = 320;
const GAP = 8;
const GRID = { columns: 3, width: 2 * SIDE + GAP, height: SIDE + 2 * LINE_HEIGHT + GAP, gap: GAP };
export const FRAMES_ON_SHEET = 12;

export async function saveContactSheet(frames: readonly [Labels, Pictures][], path: string): Promise<void> {
  await saveGrid(frames, GRID, path, async (canvas, [row, pictures], left, top) => {
    const { id, label, subtasks, query_idx, tags, reasons } = row;
    for (const [n, camera] of CAMERA_NAMES.entries())
      canvas.paste(await observationOf(row, pictures).image(camera, SIDE), left + n * SIDE, top);
    const right = left + 2 * SIDE;
    const end = await canvas.write(label ? "done" : "not done", left, top + SIDE, label ? INK.good : INK.bad);
    const alike = subtasks.filter((line) => line === subtasks[query_idx]).length;
    await canvas.write(
      `${subtasks[query_idx]}${alike > 1 ? ` (x ${alike})` : ""}`,
      end + GAP,
      top + SIDE,
      INK.text,
      right,
    );
    const notes = [tags.join(", "), label ? "" : reasons[query_idx], id].filter(Boolean);
    await canvas.write(notes.join("  |  "), left, top + SIDE + LINE_HEIGHT, INK.faint, right);
  });
}
