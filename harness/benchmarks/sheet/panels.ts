// Rows of `causal` and `grounded_plans`, each as its picture beside its text.

import { LETTERS } from "../../../policies/vlm/questions.ts";
import { Canvas, INK, LINE_HEIGHT, type Rgb, saveGrid, wrapText } from "../../../results/pictures/canvas.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { clamp } from "../../../sim/pose.ts";
import { observationsOf } from "../datasets/observations.ts";
import type { Labels, Pictures } from "../datasets/reader.ts";
import { planKeyOf, scaled } from "../plans/score.ts";

const SIDE = 448;
const TEXT_WIDTH = 440;
const GAP = 8;
const GRID = { columns: 2, width: SIDE + TEXT_WIDTH + 2 * GAP, height: SIDE + GAP, gap: GAP };
export const PANELS_ON_SHEET = 6;

const VERB_INKS: Record<string, Rgb> = {
  grasp: INK.bad,
  place: [20, 70, 220],
  open: INK.good,
  close: INK.good,
};

/** Draws on the row's picture, and gives the paragraphs beside it. */
type Panel = (row: Labels, picture: Canvas) => Promise<[string, Rgb][]>;

export const questionPanel: Panel = async ({ id, type, question, options, answer, reasoning }) => [
  [type, INK.faint],
  [question, INK.text],
  ...options.map((option, i): [string, Rgb] => [
    `${LETTERS[i]}. ${option}`,
    LETTERS[i] === answer ? INK.good : INK.text,
  ]),
  [reasoning, INK.faint],
  [id, INK.faint],
];

export const planPanel: Panel = async (row, picture) => {
  const actions = scaled(planKeyOf(row).reference, SIDE / REFERENCE_SIDE);
  for (const { verb, box } of actions) picture.outline(box, VERB_INKS[verb]);
  // A place has the number of its grasp, below its box. Steps with one box share a label.
  const labels = new Map<string, { action: (typeof actions)[number]; steps: number[] }>();
  let step = 0;
  for (const action of actions) {
    if (action.verb !== "place") step++;
    const spot = `${action.verb === "place"} ${action.box}`;
    labels.set(spot, { action, steps: [...(labels.get(spot)?.steps ?? []), step] });
  }
  for (const { action, steps } of labels.values()) {
    const { verb, box } = action;
    const text = steps.join(",");
    const end = await new Canvas(SIDE, LINE_HEIGHT).write(text, 1, 0);
    const label = new Canvas(Math.min(SIDE, end + 1), LINE_HEIGHT);
    await label.write(text, 1, 0, VERB_INKS[verb]);
    const within = (value: number, size: number): number => Math.round(clamp(value, 0, SIDE - size));
    const top = verb === "place" ? box[3] : box[1] - LINE_HEIGHT;
    picture.paste(label, within(box[0], label.width), within(top, LINE_HEIGHT));
  }
  return [
    [row.instruction, INK.text],
    [row.implicit_instruction ?? "", INK.faint],
    ...row.subtasks.map((sentence, i): [string, Rgb] => [`${i + 1}. ${sentence}`, INK.text]),
    [row.id, INK.faint],
  ];
};

/** Several pictures share the space of one, in reading order. */
async function pictureOf(row: Labels, pictures: Pictures): Promise<Canvas> {
  const observations = observationsOf(row, pictures);
  const across = Math.ceil(Math.sqrt(observations.length));
  const [canvas, side] = [new Canvas(SIDE, SIDE), Math.floor(SIDE / across)];
  for (const [i, observation] of observations.entries()) {
    const [left, top] = [side * (i % across), side * Math.floor(i / across)];
    canvas.paste(await observation.image("main", side), left, top);
    if (across > 1) await canvas.write(String(i + 1), left + GAP, top);
  }
  return canvas;
}

export async function savePanels(
  panel: Panel,
  rows: readonly [Labels, Pictures][],
  path: string,
): Promise<void> {
  await saveGrid(rows, GRID, path, async (canvas, [row, pictures], left, top) => {
    const picture = await pictureOf(row, pictures);
    const lines = (await panel(row, picture)).flatMap(([text, ink]) =>
      wrapText(text, TEXT_WIDTH).map((line) => [line, ink] as const),
    );
    canvas.paste(picture, left, top);
    for (const [n, [line, ink]] of lines.slice(0, SIDE / LINE_HEIGHT).entries())
      await canvas.write(line, left + SIDE + GAP, top + n * LINE_HEIGHT, ink, left + GRID.width - GAP);
  });
}
