import type { ActionSpace } from "../../sim/robot/action-spaces.ts";
import { type ProbeResult, probe } from "../diagnose/probe/probe.ts";
import { type RunFlags, withConfig } from "./config.ts";
import { EXIT } from "./exit-codes.ts";
import { indented } from "./messages.ts";
import { printResult, table, withProgress } from "./output.ts";

function motionNames(space: ActionSpace, count: number): string[] {
  if (space === "ee_delta") return ["dx (m)", "dy (m)", "dz (m)", "rx (rad)", "ry (rad)", "rz (rad)"];
  if (space === "ee_pose") return ["x (m)", "y (m)", "z (m)", "qx", "qy", "qz", "qw"];
  const unit = space === "joint_position" ? "rad" : "rad/s";
  return Array.from({ length: count }, (_, i) => `joint ${i + 1} (${unit})`);
}

const short = (value: number): string => String(Number(value.toPrecision(3)));
const span = (range?: readonly number[]): string =>
  range?.map((value) => value.toFixed(4)).join(" to ") ?? "";
const typed = (dtype: string, shape: number[]): string =>
  shape.length > 0 ? `${dtype} [${shape.join(", ")}]` : dtype;

function outputLines(output: NonNullable<ProbeResult["output"]>): string[] {
  const { actionSpace, keys, dtype, shape, ranges, appliedRanges, milliseconds, effects } = output;
  const names = [...motionNames(actionSpace, appliedRanges.length - 1), "gripper (1 closes)"];
  // A rotation vector leaves one of the quaternion's rows blank. A matrix has the position in its last column.
  const motion = ranges.length > names.length ? [ranges[3], ranges[7], ranges[11]] : ranges.slice(0, -1);
  const given = names.map((_, i) => (i < names.length - 1 ? motion[i] : ranges.at(-1)));
  const changes = Object.entries(effects).flatMap(([name, effect]) =>
    effect === null ? [] : `${name} ${short(effect)}`,
  );
  return [
    ...table("lrr", [
      [actionSpace, "as given", "as applied"],
      ...names.map((name, i) => [name, span(given[i]), span(appliedRanges[i])]),
    ]),
    "",
    `answer   ${typed(dtype, shape)}${keys.length > 0 ? `, among the keys ${keys.join(", ")}` : ""}`,
    `latency  ${short(milliseconds.first)} ms at first, then a median of ${short(milliseconds.median)} and at most ${short(milliseconds.most)}`,
    `effects  ${changes.join(", ")} (RMS change of the answer)`,
  ];
}

const describe = ({
  task,
  seed,
  inputs,
  images,
  output,
  warnings,
  sharing,
  fault,
}: ProbeResult): string[] => [
  ...table("lll", [
    ["input", "type", `at the start of ${task}, seed ${seed}`],
    ...inputs.map(({ key, dtype, shape, value }) => [
      key,
      typed(dtype, shape),
      Array.isArray(value) ? value.map((each) => each.toFixed(3)).join(" ") : (value ?? ""),
    ]),
  ]),
  "",
  ...(output ? outputLines(output) : []),
  ...images.map((path) => `image    ${path}`),
  "",
  ...(sharing && !warnings.some(({ message }) => message === sharing.message) ? [sharing.message] : []),
  ...warnings.map(({ message }) => `warning: ${message}`),
  ...(fault === null ? [] : indented(`failed: ${fault}`)),
  ...(fault === null && warnings.length === 0 ? ["No warnings. Look at the images too."] : []),
];

export async function probeCommand(flags: RunFlags): Promise<void> {
  // Ignore the config file's `out`: that is the run's folder, which must hold nothing else.
  const { json, ...options } = { ...withConfig(flags), out: flags.out };
  const result = await withProgress((observer) => probe(options, observer));
  printResult(result, json, describe);
  if (result.fault !== null) process.exitCode = EXIT.failedCheck;
}
