// The same moment with one input changed, to see whether a policy's answer depends on that input.
import type { Marks } from "../../../policies/parts.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import type { ProbeInput } from "./moments.ts";

const OTHER_TEXT = "open the drawer";

/** To the other half of the picture. */
function moved({ point: [u, v], box: [left, top, right, bottom] }: Marks): Marks {
  const shift = (x: number): number => (x < REFERENCE_SIDE / 2 ? 1 : -1) * (REFERENCE_SIDE / 3);
  const by = shift((left + right) / 2);
  return { point: [u + shift(u), v], box: [left + by, top, right + by, bottom] };
}

/** Each gives undefined if the moment has no such input. */
export const VARIANTS = {
  /** Nothing changes, which shows how much the policy differs from itself. */
  repeat: (moment) => moment,
  /** Reversing the bytes turns a picture over, and the negative changes even its mean. */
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
} satisfies Record<string, (moment: ProbeInput) => ProbeInput | undefined>;

export type Variant = keyof typeof VARIANTS;
