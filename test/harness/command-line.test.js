import { execFileSync } from "node:child_process";
import { Command } from "commander";
import { expect, test } from "vitest";
import { withRunFlags } from "../../harness/cli/flags.ts";
import { commandLine, flagsOf, quoted } from "../../harness/command-line.ts";
import { checkOptions, runOptionsSchema } from "../../harness/run/setup/options.ts";
import { VERSIONS } from "../../harness/versions.ts";
import { newFolder } from "../support/files.js";

const pasted = (line) => execFileSync("sh", ["-c", line], { cwd: newFolder(), encoding: "utf8" });

test("a shell reads each quoted word back as it was", () => {
  const words = ["a.onnx", "", "it's", "$HOME `id`", '{"a": [1,2]}', "*", "~", "a\\b\nc", "é #"];
  expect(pasted(`printf '%s\\0' ${words.map(quoted).join(" ")}`).split("\0")).toEqual([...words, ""]);
});

test("a command starts the program from any folder", () => {
  expect(pasted(commandLine(["--version"])).trim()).toBe(VERSIONS.tableloop);
});

test("the flags of a run's options parse to the same options", () => {
  const options = {
    task: ["cube-in-bowl", "my task.yaml"],
    seeds: [1, "5..7"],
    perturb: ["noise", "light"],
    name: "-1",
    lookAhead: true,
    retries: 0,
    modelOptions: { stop: ["\n"] },
  };
  const flags = flagsOf({ ...options, full: false, preset: undefined });
  const parsed = withRunFlags(new Command()).parse(flags, { from: "user" }).opts();
  expect(checkOptions(runOptionsSchema, parsed)).toEqual(checkOptions(runOptionsSchema, options));
});
