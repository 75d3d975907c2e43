import { expect, test } from "vitest";
import { readConfig } from "../../harness/run/setup/options.ts";
import { readPreset } from "../../policies/remote/preset.ts";
import { readPrompts } from "../../policies/vlm/prompts.ts";
import { readTasks } from "../../scenes/task/library.ts";
import { newFile } from "../support/files.js";

const READERS = {
  preset: (text) => readPreset(newFile("p.yaml", `extends: libero\n${text}`), "openpi"),
  config: (text) => readConfig(newFile("c.yaml", text)),
  prompts: (text) => readPrompts(newFile("p.yaml", text)),
  kind: (text) =>
    readTasks(
      newFile(
        "t.yaml",
        `id: t\ninstruction: x\nkinds: { k: ${text} }\nobjects: { a: { kind: k } }\ngoals: [{ put: a, on: table }]`,
      ),
    ),
};

test.each([
  ["preset", "action: { scale: 0,05 }", /p\.yaml:2: 0,05 has a decimal comma\. Write 0\.05$/],
  ["preset", "action:\n  scale: 0,05", /p\.yaml:3: action\.scale: 0,05 has a decimal comma\. Write 0\.05$/],
  ["preset", "action: { scale: [0,05] }", /0,05 has a decimal comma/],
  ["preset", "action: { scale: [0,5] }", /if 0,5 has a decimal comma, write 0\.5/],
  ["preset", "action: { scale: [0,5, 0,5, 0,5] }", /0,5 has a decimal comma/],
  ["preset", "gripper: { open: -0,5, closed: 1,5 }", /Write -0\.5\n.*Write 1\.5$/],
  ["preset", "origin: [0,5; 0; 0,9]", /if 0,5 has a decimal comma/],
  ["config", "timeout: 2,5", /2,5 has a decimal comma/],
  ["config", "margin: 2,5%", /2,5 has a decimal comma/],
  ["config", "model-options: { temperature: 0,2 }", /0,2 has a decimal comma/],
  ["config", "model-options:\n  temperature: 0,2", /c\.yaml:2: 0,2 has a decimal comma/],
  ["kind", "{ mass: 1,5, sphere: 0.02 }", /t\.yaml:3: 1,5 has a decimal comma\. Write 1\.5$/],
  ["kind", "{ mass: 0.1, cylinder: [0,02, 0,1] }", /Write 0\.02\n.*Write 0\.1$|Write 0\.1\n.*Write 0\.02$/],
])("in a %s, %j is refused for its decimal comma", (kind, text, message) => {
  expect(() => READERS[kind](text)).toThrow(message);
});

test("a name or hash that looks like a number stays as typed, and an empty one is refused", () => {
  expect(READERS.config("name: 1.10\nexpect-hash: 0123456789e1")).toMatchObject({
    name: "1.10",
    expectHash: "0123456789e1",
  });
  expect(() => READERS.config("name:")).toThrow(/name: expected text/);
});

test("commas between whole numbers, and in text, are left alone", () => {
  expect(READERS.config("seeds: 0,5").seeds).toBe("0,5");
  expect(READERS.config("seeds: [0,5]").seeds).toBe("0,5");
  expect(READERS.config("seeds: [0,1,2, 10]").seeds).toBe("0,1,2,10");
  expect(READERS.config('model-options: { stop: "0,2" }').modelOptions).toEqual({ stop: "0,2" });
  expect(READERS.preset("origin: [0,0, 0.9]").origin).toEqual([0, 0, 0.9]);
  expect(READERS.preset("origin: [1,0,2]").origin).toEqual([1, 0, 2]);
});

test.each([
  ["preset", "typo: 1"],
  ["preset", "action: { typo: 1 }"],
  ["preset", "action: { typo }"],
  ["preset", "gripper:\n  typo:"],
  ["preset", "images: { front: { camera: main, typo: 1 } }"],
  ["preset", "images: { front: { camera: main, size: { width: 8, height: 8, typo: 1 } } }"],
  ["config", "typo:"],
  ["prompts", "typo: x"],
  ["kind", "{ mass: 0.1, sphere: 0.02, typo }"],
])("in a %s, the unknown key of %j is refused", (kind, text) => {
  expect(() => READERS[kind](text)).toThrow(/unknown key "typo"/);
});
