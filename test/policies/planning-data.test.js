// The random requests that the shipped planner learns from, and their wording.
import fc from "fast-check";
import { expect, test } from "vitest";
import { isExact, requestAt } from "../../policies/train/planning/random-request.ts";
import { recast } from "../../policies/train/planning/recast.ts";
import { mentionsOf, wishesOf } from "../../policies/train/planning/request.ts";
import { wordingOf } from "../../policies/train/planning/wording.ts";
import { randomStream } from "../../scenes/random.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";
import { colorOf } from "../../scenes/task/task.ts";

const forSeeds = (check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => check(requestAt(seed), randomStream("test", seed, "words"))),
    { seed: 1, numRuns: 400 },
  );

test("a recast request has the same objects alike, so its sets still fit their members alone", () => {
  const alike = ({ objects }, key) => objects.map((a) => objects.findIndex((b) => a[key] === b[key]));
  forSeeds((request, random) => {
    const other = recast(request, random);
    for (const key of ["kind", "color"]) expect(alike(other, key)).toEqual(alike(request, key));
    for (const set of mentionsOf(other).filter(({ by }) => by !== "name"))
      expect(isExact(other, set)).toBe(true);
  });
});

test("every wording has a word for the object and the place of each goal, and no rest of the grammar", () => {
  forSeeds((request, random) => {
    const { words, anchors } = wordingOf(request, random);
    expect(words.join(" ")).not.toMatch(/undefined|[<(){}|@]/);
    for (const { source, place = source } of wishesOf(request))
      for (const part of [source, place]) expect(words[anchors.get(part)]).toMatch(/^[a-z\d]+$/);
  });
});

test("one request has many wordings", () => {
  const [request, random] = [requestAt(0), randomStream("test", 0, "words")];
  const said = Array.from({ length: 200 }, () => wordingOf(request, random).words.join(" "));
  expect(new Set(said).size).toBeGreaterThan(180);
});

test("no request of the training's seeds has the objects and goals of a built-in task", () => {
  const signature = (objects, goals) => {
    const names = objects.map(({ color, kind, count }) => `${count} ${color} ${kind}`);
    const asked = goals.map(
      ({ verb, entry, to }) => `${verb} ${names[entry]} ${names[to?.destination]} ${to?.part}`,
    );
    return JSON.stringify([names.toSorted(), asked.sort()]);
  };
  const builtIn = builtInTasks().map((task) =>
    signature(
      task.objects.map((object) => ({ ...object, color: colorOf(task, object) })),
      task.goals.map((goal) => ({ verb: goal.verb, entry: goal.object, to: goal })),
    ),
  );
  const drawer = { color: "brown", kind: "drawer", count: 1 };
  const others = [
    { color: "orange", kind: "ball", count: 1 },
    { color: "red", kind: "can", count: 1 },
  ];
  expect(builtIn).toContain(signature([drawer, ...others], [{ verb: "close", entry: 0 }]));
  const seeds = Array.from({ length: 9 * 500 }, (_, i) => 5_000_000 + 1000 * Math.floor(i / 500) + (i % 500));
  const isBuiltIn = (request) => builtIn.includes(signature(request.objects, wishesOf(request)));
  expect(seeds.filter((seed) => isBuiltIn(requestAt(seed)))).toEqual([]);
});
