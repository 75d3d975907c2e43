// Variants of an input with one part changed, to see whether a policy's answer depends on that part.
import type { Marks } from "../../../policies/parts.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import type { ProbeInput } from "./scripted-episode.ts";

const OTHER_TEXT = "open the drawer";

/** Shifts the crosshair and the box towards the other half of the image. */
function moved({ point: [u, v], box: [left, top, right, bottom] }: Marks): Marks {
  const shift = (x: number): number => (x < REFERENCE_SIDE / 2 ? 1 : -1) * (REFERENCE_SIDE / 3);
  const by = shift((left + right) / 2);
  return { point: [u + shift(u), v], box: [left + by, top, right + by, bottom] };
}

/** A variant returns undefined if the input lacks the part that it changes. */
export const VARIANTS = {
  /** The unchanged input, which measures the policy's own noise. */
  repeat: (input) => input,
  /** Reversing the bytes turns the image upside down, and inverting them also changes its mean. */
  images: ({ observation, directive }) => ({
    directive,
    observation: {
      ...observation,
      async image(camera, size) {
        const image = await observation.image(camera, size);
        return { ...image, data: image.data.reverse().map((value) => 255 - value) };
      },
      async depth(camera, size) {
        const image = await observation.depth(camera, size);
        return { ...image, data: image.data.reverse().map((metres) => metres / 2) };
      },
    },
  }),
  text: ({ observation, directive }) => ({
    observation: { ...observation, instruction: OTHER_TEXT },
    directive: directive && {
      ...directive,
      subgoal: { verb: "open", object: "drawer", sentence: OTHER_TEXT },
    },
  }),
  marks: ({ observation, directive }) =>
    directive?.marks && { observation, directive: { ...directive, marks: moved(directive.marks) } },
} satisfies Record<string, (input: ProbeInput) => ProbeInput | undefined>;

export type Variant = keyof typeof VARIANTS;
