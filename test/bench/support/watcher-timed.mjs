// As watcher.mjs, but it begins each episode by printing a line and waiting for a byte on stdin.
import { readSync, writeSync } from "node:fs";
import createWatcher from "./watcher.mjs";

export const marks = false;

export default function createPolicy() {
  const watcher = createWatcher();
  return {
    act(observation) {
      if (observation.step === 0) {
        writeSync(1, "waiting\n");
        if (readSync(0, Buffer.alloc(1)) === 0) throw new Error("the benchmark has ended");
      }
      return watcher.act(observation);
    },
  };
}
