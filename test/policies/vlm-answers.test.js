import fc from "fast-check";
import { expect, test } from "vitest";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { COORDINATES, toBox } from "../../policies/vlm/coordinates.ts";
import { readPrompts } from "../../policies/vlm/prompts.ts";
import { Vlm } from "../../policies/vlm/questions.ts";
import { newFile } from "../support/files.js";

const SUBGOAL = readSubgoal("put the red cube in the bowl");
const observationOf = (instruction) => ({ step: 3, instruction, image: async (camera) => ({ camera }) });
const OBSERVATION = observationOf("Tidy up.");

function answering(text, cut) {
  const sent = [];
  const chat = async (message) => sent.push(message) && { text, cut, inputTokens: 1, outputTokens: 1 };
  const vlm = new Vlm(chat, { prompts: readPrompts(), coordinates: "xy-1000", imageSize: 448 });
  return Object.assign(vlm, { sent });
}

test.each([
  ['{"count": 2}', 2],
  ['Here it is:\n```json\n{\n  "count": 1\n}\n```', 1],
  ['At first I thought {"count": 0}, but the cube is inside.\n{"count": 1}', 1],
  ['<think>Maybe {"count": 3}. I cannot be sure.</think>{"count": 0}', 0],
  ["{'count': '1',}", 1],
  ['{"count": true}', 1],
  ['I cannot see all of it, but {"count": 1}', 1],
  ["Yes, it is in the bowl.", 1],
  ["**No.**", 0],
  ["I can't see any cube in the bowl.\nAnswer: 0", 0],
  ["There are two cubes.\r\nAnswer: 2\r\n", 2],
])("%j is a count of %i", async (text, count) => {
  expect(await answering(text).count(OBSERVATION, SUBGOAL)).toBe(count);
});

test.each([
  ["I'm sorry, I can't help with that.", "refused"],
  ["No, I cannot assess this image.", "refused"],
  ['I am sorry, I cannot view images. If it is not done, answer {"count": 0}.', "refused"],
  ["No, there is not enough information to tell.", "refused"],
  ["Yes, the gripper is visible.\nBut the step is not done.", "unusable"],
  ["", "unusable"],
  ["No idea what this shows", "unusable"],
  ["1. The cube is red.\n2. The bowl is blue.", "unusable"],
  ['{"count": -1}', "unusable"],
  ['{"count": NUMBER}', "unusable"],
  ['<think>So far it is {"count": 0}', "unusable"],
  ['{"count": 0} would be wrong, because', "unusable", "length"],
  ["No", "refused", "refused"],
])("%j is %s, and never a no", async (text, status, cut = undefined) => {
  const vlm = answering(text, cut);
  expect(await vlm.count(OBSERVATION, SUBGOAL)).toBeUndefined();
  expect(vlm.queries).toMatchObject([{ kind: "verification", step: 3, answer: text, status }]);
});

test("no text before an answer changes it", async () => {
  const noise = fc.string({ unit: fc.constantFrom(..."{}[]\"':,\n a1#&*-", '{"count": 9}'), maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(noise, fc.nat(50), async (before, count) => {
      expect(await answering(`${before}\n{"count": ${count}}`).count(OBSERVATION, SUBGOAL)).toBe(count);
    }),
    { seed: 1 },
  );
});

test.each([
  '{"steps": ["Open the drawer", "put the egg in the drawer"]}',
  '```json\n[{"step": "Open the drawer"}, {"step": "put the egg in the drawer."}]\n```',
  "The plan is:\n1. Open the drawer.\n2. put the egg in the drawer.",
])("%j is a plan of two steps", async (text) => {
  expect(await answering(text).decompose(OBSERVATION)).toMatchObject([
    { verb: "open", object: "drawer" },
    { verb: "put", object: "egg", relation: "in", destination: "drawer" },
  ]);
});

test("a plan with a step that cannot be read is not used in part", async () => {
  for (const text of ['["wipe the table", "open the box"]', "1. wipe the table\n2. open the box"])
    expect(await answering(text).decompose(OBSERVATION)).toBeUndefined();
});

test("a next subgoal of null says that the task is done, which no other answer does", async () => {
  expect(await answering('{"next": null}').next(OBSERVATION)).toBeNull();
  expect(await answering("Hmm.").next(OBSERVATION)).toBeUndefined();
  expect(await answering("Close the box.").next(OBSERVATION)).toMatchObject({ verb: "close", object: "box" });
});

test.each([
  ["Place the red cube on top of the blue cube.", "red cube", "on", "blue cube"],
  ["put the cube on the left in the bowl", "cube on the left", "in", "bowl"],
  ["put a cube in the bowl on the right", "cube", "in", "bowl on the right"],
  ["move the mug to the left of the plate", "mug", "left_of", "plate"],
  ["move the mug to the left side of the plate", "mug", "left_of", "plate"],
  ["put the cube in the bowl on the table", "cube", "in", "bowl"],
  ["put the egg in the carton in row 2 column 3", "egg", "in", "carton", "row 2 column 3"],
  ["move the mug in front of the plate", "mug", "in_front_of", "plate"],
  ["move the mug to the tray", "mug", undefined, "tray"],
  ["put the egg in row 1, column 2 of the carton", "egg", "in", "carton", "row 1 column 2"],
])("%j is read", (text, object, relation, destination, part = undefined) => {
  expect(readSubgoal(text)).toMatchObject({ verb: "put", object, relation, destination, part });
});

test.each([
  ["Lift the red cube.", "lift"],
  ["lift the cube on the left", "lift"],
  ["lift the cube into the bowl", undefined],
  ["lift the cube onto the plate", undefined],
  ["lift the cube to the tray", undefined],
  ["lift the cube and put it in the bowl", undefined],
])("%j has the verb %s: a step that goes somewhere is no lift", (text, verb) => {
  expect(readSubgoal(text)?.verb).toBe(verb);
});

test("every convention for one box gives the same marks", () => {
  const share = fc.integer({ min: 5, max: 49 }).map((percent) => percent / 100);
  fc.assert(
    fc.property(share, share, fc.constantFrom(...COORDINATES), (left, top, coordinates) => {
      const extent = { pixels: 640, 1: 1, 100: 100, 1000: 1000 }[coordinates.slice(3)];
      const box = [left, top, left + 0.3, top + 0.5];
      const written = coordinates.startsWith("yx") ? [box[1], box[0], box[3], box[2]] : box;
      const read = toBox(
        written.map((value) => value * extent),
        coordinates,
        640,
      );
      expect(read).toEqual(box.map((value) => expect.closeTo(224 * value)));
    }),
    { seed: 1 },
  );
});

test("a place in other units is unusable", () => {
  expect(toBox([0.2, 0.3, 0.4, 0.5], "xy-1000", 448)).toBeUndefined();
  expect(toBox([200, 300, 700, 500], "xy-pixels", 448)).toBeUndefined();
});

test.each([
  '[{"point_2d": [500, 250], "label": "cube"}]',
  '{"box": [[250, 125], [750, 375]]}',
  '{"box": [250, 125, 750, 375]} (coordinates in [0, 1000])',
  "It is at [500, 250].",
])("%j is a place", async (text) => {
  expect((await answering(text).locate(OBSERVATION, SUBGOAL)).point).toEqual([112, 56]);
});

test("an instruction that looks like a field stays text", async () => {
  const vlm = answering("");
  await vlm.decompose(observationOf("Move {{wrist}} and $& away."));
  expect(vlm.sent).toEqual([[{ camera: "main" }, expect.stringContaining("Move {{wrist}} and $& away.")]]);
});

test("a prompt with a field that its question lacks is refused, with its line", () => {
  const file = newFile("prompts.yaml", "# mine\nverification: Is {{subgaol}} done?");
  expect(() => readPrompts(file)).toThrow(/prompts.yaml:2: .*unknown field \{\{subgaol\}\}.*"subgoal"/);
  expect(() => readPrompts(newFile("prompts.yaml", "verification: Is {subgoal} done?"))).toThrow(
    /two braces/,
  );
});
