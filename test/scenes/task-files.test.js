import { expect, test } from "vitest";
import { KIND_NAMES } from "../../scenes/catalogue/index.ts";
import { assemble } from "../../scenes/placement/assemble.ts";
import { readTasks, selectTasks } from "../../scenes/task/library.ts";
import { subgoalCount } from "../../scenes/task/task.ts";
import { InputError } from "../../sim/errors.ts";
import { newFile } from "../support/files.js";

const CLEAN = `id: fruit-and-cubes
instruction: Put the apple in the blue bowl and two red cubes on the plate.
objects:
  apple: { kind: apple }
  bowl: { kind: bowl, color: blue }
  cubes: { kind: cube, color: red, count: 3 }
  plate: { kind: plate, at: [0.55, -0.2] }
  cabinet: { kind: drawer }
  egg: { kind: egg, on: plate }
goals:
  - { put: apple, in: bowl }
  - { put: cubes, on: plate, count: 2 }
  - { open: cabinet }
order: any
`;

const read = (content) => ({ ...readTasks(newFile("task.yaml", content))[0], source: "" });

test("a count makes that many subgoals, and sentences come from the goals", () => {
  expect(subgoalCount(read(CLEAN))).toBe(4);
  expect(assemble(read(CLEAN), 0).scene.goals.map(({ sentence }) => sentence)).toEqual([
    "put the apple in the blue bowl",
    "put a red cube on the plate",
    "put a red cube on the plate",
    "open the drawer",
  ]);
});

test.each([
  ["a BOM", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR alone", CLEAN.replaceAll("\n", "\r")],
  ["blank rows", `\n\n${CLEAN.replaceAll("\n", "\n\n")}`],
  [
    "other letter case",
    CLEAN.replace("kind: bowl, color: blue", "Kind: Bowl, COLOR: BLUE")
      .replace("order: any", "Order: Any")
      .replace("put: apple", "put: Apple"),
  ],
  ['"in" for a plate', CLEAN.replace("cubes, on:", "cubes, in:")],
])("a file with %s reads as the clean one", (_, content) => {
  expect(read(content)).toEqual(read(CLEAN));
});

test.each([
  [
    "kind: bowl",
    "kind: bwol",
    /task\.yaml:5: objects\.bowl\.kind: unknown kind "bwol"\. Did you mean "bowl"\?/,
  ],
  ["color: blue", "color: bleu", /:5: .*"bleu"\. Did you mean "blue"/],
  ["color: blue", "colour: blue", /:5: .*unknown key "colour"\. Did you mean "color"/],
  ["goals:", "gaols:", /:10: .*unknown key "gaols"\. Did you mean "goals"/],
  ["put: apple", "put: aple", /:11: goals\.put: there is no object "aple"\. Did you mean "apple"/],
  ["count: 2", "count: 4", /:12: goals\.count: 4, but "cubes" has only 3/],
  ["count: 3", "count: three", /:6: objects\.cubes\.count: expected a number, found "three"/],
  ["count: 3", "count: 64", /:6: objects.cubes.count: with its 64, .* 69 objects are over the limit of 64/],
  ["open: cabinet", "open: bowl", /:13: goals\.open: "bowl" \(bowl\) has no joint/],
  ["[0.55, -0.2]", "[55, -20]", /:7: objects\.plate\.at: \[55, -20\] is off the table/],
  ["in: bowl", "on: bowl", /:11: .*Use "in: bowl"/],
  ["in: bowl", "in: cubes", /:11: .*a group of 3/],
  ["apple, in: bowl", "apple", /:11: .*needs "in" or "on"/],
  ["put: apple", "put: cabinet", /:11: .*is fixed to the table/],
  ["at: [0.55, -0.2]", "in: bowl }\n  x: { kind: tray, on: y }\n  y: { kind: tray, on: x", /:8: .*loop/],
  ["order: any", "  - { close: cabinet }", /:14: .*order: milestones/],
  ["in: bowl", "in: bowl, part: lid", /:11: goals\.part: "bowl" \(bowl\) has no part "lid"/],
  ["in: bowl", "in: bowl, which: leftmost", /:11: goals\.which: .*one of a group/],
  ["in: bowl", "in: bowl, except: eg", /:11: goals\.except: .*Did you mean "egg"/],
  ["order: any", "  - { put: bowl, on: plate }\n  - { put: plate, in: bowl }", /:15: .*in or on "plate"/],
  ["id: ", "id:\u00a0", /non-breaking spaces/],
  ["id: ", "```yaml\nid: ", /Remove the ```/],
  ["order: any", "order: [any", /:\d+: not valid YAML/],
  ["egg:", "Apple:", /:9: not valid YAML: .*unique/],
  ["id: fruit-and-cubes\n", "", /:1: id: missing/],
])("%j changed to %j is refused with its line and cause", (from, to, message) => {
  const attempt = () => read(CLEAN.replace(from, to));
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
});

const mistakesOf = (content) => {
  try {
    return read(content);
  } catch ({ lines }) {
    return lines.map((line) => line.replace(/^.*?task\.yaml:/, ""));
  }
};

test("a file with mistakes of form, of names and of meaning shows each once, in the order of its lines", () => {
  const typed = CLEAN.replace("instruction:", "instrction:")
    .replace("kind: apple", "kind: aple, colour: red, cuont: 1")
    .replace("[0.55, -0.2]", "[0,55, -0,2]")
    .replace("count: 2", "count: 4")
    .replace("{ open: cabinet }", "{ open: bowl }\n  - { put: eg, in: bwol }");
  expect(mistakesOf(typed)).toEqual(
    [
      /^2: .*unknown key "instrction"/,
      /^4: .*unknown key "colour"/,
      /^4: .*unknown key "cuont"/,
      /^4: .*unknown kind "aple"/,
      /^7: -0,2 has a decimal comma/,
      /^7: 0,55 has a decimal comma/,
      /^12: .*has only 3/,
      /^13: .*has no joint/,
      /^14: .*no object "bwol"/,
      /^14: .*no object "eg"/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("every task of a list is checked, and every goal for conflicts", () => {
  const task = (id, goals) =>
    `- { id: ${id}, instruction: x, objects: { a: { kind: cube }, b: { kind: bowl } }, goals: [${goals}] }\n`;
  const put = "{ put: a, in: b }";
  expect(
    mistakesOf(
      task("one", "{ open: a }") + task("two", put) + task("three", `${put},\n   ${put},\n   ${put}`),
    ),
  ).toEqual(
    [/^1: .*no joint/, /^4: .*already use/, /^5: .*already use/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test("a mistake in an object is not blamed on the goals that name it", () => {
  expect(mistakesOf(CLEAN.replace("count: 3", "count: three"))).toHaveLength(1);
});

test("files past a limit, or that are no text, are refused", () => {
  const bomb = Array.from(
    { length: 12 },
    (_, i) => `k${i + 1}: &k${i + 1} [${Array(9).fill(`*k${i}`)}]`,
  ).join("\n");
  expect(() => read(`k0: &k0 [x]\n${bomb}`)).toThrow(/alias/);
  expect(() => read("#".repeat(300_000))).toThrow(/over the limit/);
  expect(() => read("[".repeat(100_000))).toThrow(InputError);
  expect(() => read(Buffer.from(`\ufeff${CLEAN}`, "utf16le"))).toThrow(/not UTF-8/);
  expect(() => read("")).toThrow(/empty/);
});

test("two tasks cannot share an id", () => {
  expect(() =>
    selectTasks("smoke", [newFile("t.yaml", CLEAN.replace("fruit-and-cubes", "cube-in-bowl"))]),
  ).toThrow(/is taken by/);
});

test("smoke has six tasks of one to three subgoals, each with a distractor", () => {
  const smoke = selectTasks("smoke", []);
  expect(smoke.map(subgoalCount)).toEqual([1, 1, 1, 2, 2, 3]);
  for (const { objects, goals } of smoke)
    expect(objects.some((_, i) => goals.every((goal) => goal.object !== i && goal.destination !== i))).toBe(
      true,
    );
});

test("the catalogue has the promised kinds", () => {
  expect(KIND_NAMES).toEqual(
    expect.arrayContaining(
      "cube ball can apple banana sponge napkin egg bowl plate tray bin drawer".split(" "),
    ),
  );
});
