// Tells V8 when to optimise Rapier's WebAssembly. No result depends on it.
//
// Optimising the solver takes two seconds, which a process waits for even as it exits, and saves about a millisecond
// a control step. V8 begins within the first step, since it charges a function's budget by the size of its code.
// That suits a long job. For a short one it is put off, at the price that small functions stay slow for minutes.
// One flag sets both the budget, as a module is compiled, and the largest single charge, as a function first runs.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { isLongJob } from "../job-length.ts";

/** The most that the flag takes. */
const BUDGET = 0x7fff_ffff;
/** With this, the budget lasts for some 2,000 control steps of a small scene, which is where optimising pays. */
const CHARGE_LIMIT = 1000;
const MODULE = "tableloop: Rapier's module";

/**
 * For a short job, compiles the module once, for this thread and the workers that it starts later. Rapier brings the
 * same bytes, so V8 gives it this code.
 */
export function compileRapier(): void {
  if (getEnvironmentData(MODULE) || isLongJob()) return;
  const folder = dirname(createRequire(import.meta.url).resolve("@dimforge/rapier3d-simd-compat"));
  const bytes = readFileSync(join(folder, "rapier_wasm3d_bg.wasm"));
  setFlagsFromString(`--wasm-tiering-budget=${BUDGET}`);
  setEnvironmentData(MODULE, new WebAssembly.Module(bytes));
  setFlagsFromString(`--wasm-tiering-budget=${CHARGE_LIMIT}`);
}
