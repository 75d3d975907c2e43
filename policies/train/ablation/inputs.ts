// What the network of the ablations is shown.
import { COLOR_NAMES } from "../../../scenes/catalogue/colors.ts";
import type { Observation } from "../../../scenes/observation.ts";
import type { Random } from "../../../scenes/random.ts";
import type { Image } from "../../../sim/camera.ts";
import type { Directive, Marks, Phase } from "../../parts.ts";
import { drawPrompt } from "../../prompt.ts";

export const SIDE = 64;
/** A mark lies anywhere within this many pixels, at 224 px, of its place. */
export const MARK_ERROR = 10;

/** Each draws in place. */
export const STYLES: Record<string, (image: Image, marks: Marks, phase: Phase) => void> = {
  raw: () => {},
  marked: drawPrompt,
  dot: (image, marks, phase) => drawPrompt(image, marks, phase, false),
  both(image, marks) {
    for (const phase of ["reach", "deliver"] as const) drawPrompt(image, marks, phase);
  },
};

const VOCABULARY = [
  ...COLOR_NAMES,
  ..."can,apple,sponge,cube,lemon,egg,bin,bowl,carton,row 1,row 2,column 1,column 2,column 3".split(","),
];

/** The phase, and which words name what the hand should go to now. A word outside the vocabulary is ignored. */
export function wordsOf({ phase, subgoal: { object, destination, part } }: Directive): number[] {
  const phrase = phase === "reach" ? ` ${object} ` : ` ${part ?? ""} ${destination} `;
  return [
    phase === "reach",
    phase === "deliver",
    ...VOCABULARY.map((word) => phrase.includes(` ${word} `)),
  ].map(Number);
}

/** The marks as a real grounding gives them: near their place, and not on it. */
export function roughMarks({ point: [x, y], box: [left, top, right, bottom] }: Marks, random: Random): Marks {
  const [[u, v], [across, down]] = [0, 1].map(() => {
    const [distance, angle] = [MARK_ERROR * Math.sqrt(random()), 2 * Math.PI * random()];
    return [distance * Math.cos(angle), distance * Math.sin(angle)];
  });
  return { point: [x + u, y + v], box: [left + across, top + down, right + across, bottom + down] };
}

export async function pictureOf(
  observation: Observation,
  { marks, phase }: Pick<Directive, "marks" | "phase">,
  style: string,
): Promise<Uint8Array> {
  const image = await observation.image("main", SIDE);
  if (marks) STYLES[style](image, marks, phase);
  return image.data;
}
