// The claims' programs, as processes.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { outputOf, pipeInto, script } from "../../harness/claims/programs.ts";

const folder = join(inject("testFolder"), "claims");
mkdirSync(folder, { recursive: true });

test("the claim on grounding runs whole: a decoupled plan fails on identical objects, offline and in the loop", async () => {
  const findings = await outputOf(script("harness/claims/main.js", [folder, "grounding", 0.01]));
  const successes = (objects, way) =>
    findings
      .split("\n")
      .find((line) => line.startsWith(`| ${objects}`) && line.includes(`| ${way} |`))
      .match(/\d+ of \d+/g);
  for (const way of ["Offline", "Closed loop"]) {
    expect(successes("Identical", way)[1]).toBe("0 of 1");
    expect(successes("Other", way)).toEqual(["1 of 1", "1 of 1"]);
  }
  expect(successes("Identical", "Offline")[0]).toBe("1 of 1");
});

test("a training program is not taken for done if its source of examples has failed", async () => {
  const reader = join(folder, "reader.py");
  writeFileSync(reader, "import sys\nsys.stdin.read()\n");
  await pipeInto(script("policies/train/planning/classes.js"), reader, []);
  const failing = script("harness/train/planner-examples.js", [1, join(folder, "missing")]);
  await expect(pipeInto(failing, reader, [])).rejects.toThrow(/planner-examples.* exit code 1/);
});
