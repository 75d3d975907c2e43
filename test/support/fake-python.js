#!/usr/bin/env node
// Answers as harness/libero/exporter/main.py does, with the made-up suite. FAULTS says what happens to a task, by its index:
// Python dies, it gives an error, or some fields of the task change.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { exportedTask, TASK_NAMES } from "./imported-task.js";

const { FAULTS = "{}", CALL_LOG, MUJOCO_VERSION = "1", DIGEST = "a", TASK_ORDER = "0123" } = process.env;
const names = [...TASK_ORDER.matchAll(/\d/g)].map(([index]) => TASK_NAMES[index]);

function answer({ call, index }) {
  if (call === "suites") return { value: { suites: ["libero_toy"], versions: { mujoco: MUJOCO_VERSION } } };
  if (call === "tasks") return { value: names };
  if (call === "digest") return { value: DIGEST };
  if (CALL_LOG) appendFileSync(CALL_LOG, `${index}`);
  const fault = JSON.parse(FAULTS)[index];
  if (fault === "dies") {
    console.error("Segmentation fault");
    process.exit(139);
  }
  if (fault === "no assets") return { error: fault, isFatal: true };
  return typeof fault === "string"
    ? { error: fault }
    : { value: { ...exportedTask(names[index]), ...fault } };
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(answer(JSON.parse(line))));
