// Detects a model's coordinate convention, by asking it about pictures whose answers are known.
import { REFERENCE_SIDE } from "../../scenes/placement/workspace.ts";
import type { Pixel } from "../../sim/camera.ts";
import { InputError } from "../../sim/errors.ts";
import { sharp } from "../../sim/png.ts";
import type { Subgoal, VisualObservation } from "../parts.ts";
import { centreOf } from "../prompt.ts";
import type { Reply } from "./answers.ts";
import { COORDINATES, type Coordinates, DEFAULT_COORDINATES } from "./coordinates.ts";
import { type Chat, Vlm, type VlmSettings } from "./questions.ts";

/** The question by which a system asks for boxes. Detection uses the same, as a fine-tuned model may know no other. */
export type PlaceQuestion = "object" | "plan" | "grounded-plan" | "next-subgoal";

/** In hundredths of the picture's side, from its top left. */
type Place = readonly [x: number, y: number];
type Layout = { cube: Place; bowl: Place };

/** Each cube is far from the diagonal and from the top left, so another order or scale misses it. */
const SCENES: Layout[] = [
  { cube: [78, 32], bowl: [30, 62] },
  { cube: [24, 74], bowl: [66, 42] },
  { cube: [84, 58], bowl: [36, 34] },
];
/** An answer is right if its centre is on the cube. */
const CUBE_HALF_SIDE = 7;
const SHOWN_CHARACTERS = 200;
/** It has no destination, so that only its object is asked for. */
const STEP: Subgoal = { verb: "put", object: "red cube", sentence: "put the red cube in the blue bowl" };

async function observationOf({ cube, bowl }: Layout, side: number): Promise<VisualObservation> {
  const drawing = `
    <svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 100 100">
      <rect width="100" height="100" fill="#d8c8a8"/><rect width="100" height="14" fill="#e4e6e8"/>
      <g transform="translate(${bowl})">
        <path d="M-13-4a13 13 0 0 0 26 0z" fill="#2050b0"/>
        <ellipse cy="-4" rx="13" ry="5" fill="#163a88" stroke="#4c80e0"/>
      </g>
      <g transform="translate(${cube}) scale(${CUBE_HALF_SIDE})">
        <path d="M-1-.5h1.5v1.5h-1.5z" fill="#d02020"/><path d="M-1-.5l.5-.5h1.5l-.5.5z" fill="#f04838"/>
        <path d="M.5-.5l.5-.5v1.5l-.5.5z" fill="#981414"/>
      </g>
    </svg>`;
  const data = await sharp(Buffer.from(drawing)).removeAlpha().raw().toBuffer();
  return {
    instruction: "Put the red cube in the blue bowl.",
    step: 0,
    lacksWrist: true,
    image: async () => ({ width: side, height: side, data }),
  };
}

/** Where the model puts the cube, in pixels of the marks. Each asks one question. */
const FINDERS: Record<PlaceQuestion, (vlm: Vlm, view: VisualObservation) => Promise<Pixel | undefined>> = {
  async object(vlm, view) {
    const boxes = await vlm.boxes(view, STEP, "spot");
    return boxes && centreOf(boxes.object);
  },
  plan: async (vlm, view) => (await vlm.decompose(view, true))?.[0].marks?.point,
  async "grounded-plan"(vlm, view) {
    const box = (await vlm.steps(view, "object"))?.[0].object;
    return box && centreOf(box);
  },
  "next-subgoal": async (vlm, view) => (await vlm.next(view, true))?.marks?.point,
};

/**
 * Many models keep to the convention that they were trained on, whatever the prompt asks. So the answers to one wording
 * are read in every convention, and the one that reads them best is tried next. A convention is chosen only once it
 * has worked under its own wording.
 */
export async function findCoordinates(
  chat: Chat,
  settings: VlmSettings & { model: string },
  question: PlaceQuestion,
): Promise<Coordinates> {
  const views = await Promise.all(SCENES.map((scene) => observationOf(scene, settings.imageSize)));
  /** The median over the pictures, so that one slip of the model decides nothing. */
  async function missOf(coordinates: Coordinates, chatFor: (scene: number) => Chat): Promise<number> {
    const misses = SCENES.map(async ({ cube }, i) => {
      const point = await FINDERS[question](new Vlm(chatFor(i), { ...settings, coordinates }), views[i]);
      return point
        ? Math.max(...cube.map((truth, axis) => Math.abs((100 * point[axis]) / REFERENCE_SIDE - truth)))
        : Number.MAX_VALUE;
    });
    return (await Promise.all(misses)).sort((a, b) => a - b)[1];
  }
  const bestOf = (misses: Map<Coordinates, number>): Coordinates | undefined =>
    [...misses].filter(([, miss]) => miss <= CUBE_HALF_SIDE).sort(([, a], [, b]) => a - b)[0]?.[0];

  const tried = new Map<Coordinates, number>();
  let firstAnswer: string | undefined;
  for (let wording: Coordinates | undefined = DEFAULT_COORDINATES; wording; ) {
    const replies: Reply[] = [];
    const miss = await missOf(wording, (i) => async (message) => {
      replies[i] = await chat(message);
      return replies[i];
    });
    firstAnswer ??= replies[0].text;
    tried.set(wording, miss);
    const readings: Map<Coordinates, number> = new Map([[wording, miss]]);
    for (const other of COORDINATES) readings.set(other, await missOf(other, (i) => async () => replies[i]));
    const best = bestOf(readings);
    if (best === wording) return wording;
    wording = [...(best ? [best] : []), ...COORDINATES].find((each) => !tried.has(each));
  }
  const found = bestOf(tried);
  if (found) return found;
  const [x, y] = SCENES[0].cube;
  throw new InputError(
    `no convention of coordinates fits the model "${settings.model}": in none of ${COORDINATES.join(", ")} did it find a red cube in simple pictures. For one at ${x}% across and ${y}% down it answered ${JSON.stringify(firstAnswer?.slice(-SHOWN_CHARACTERS))}. If you know its convention, state it with --coordinates`,
  );
}
