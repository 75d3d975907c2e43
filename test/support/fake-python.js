#!/usr/bin/env node
// Answers as harness/libero/exporter/main.py does, with the made-up suite. FAULTS says what happens to a task, by its index.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { exportedTask, TASK_NAMES } from "./imported-task.js";

const { FAULTS = "{}", CALL_LOG, MUJOCO_VERSION = "1" } = process.env;

function answer({ call, index }) {
  if (call === "suites") return { value: { suites: ["libero_toy"], versions: { mujoco: MUJOCO_VERSION } } };
  if (call === "tasks") return { value: TASK_NAMES };
  if (CALL_LOG) appendFileSync(CALL_LOG, `${index}`);
  const fault = JSON.parse(FAULTS)[index];
  if (fault === "dies") {
    console.error("Segmentation fault");
    process.exit(139);
  }
  return fault ? { error: fault } : { value: exportedTask(TASK_NAMES[index]) };
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(answer(JSON.parse(line))));
