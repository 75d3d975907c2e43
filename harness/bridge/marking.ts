// The parts that draw the marks for an environment whose preset shows them. They are those of a run.
import type { Orchestrator } from "../../policies/orchestrator.ts";
import type { OraclePart } from "../../policies/parts.ts";
import { type Preset, showsMarks } from "../../policies/remote/preset.ts";
import { loadSystem } from "../../policies/system/load.ts";
import { oracleParts } from "../../policies/system/spec.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import type { Task } from "../../scenes/task/task.ts";
import { InputError } from "../../sim/errors.ts";
import { systemWith } from "../run/setup/system.ts";
import { checkTrainedFor } from "../run/setup/trained-for.ts";

export interface Marking {
  oracleParts: OraclePart[];
  /** New parts for an episode. */
  start(simulation: Simulation): Orchestrator | undefined;
}

export async function markingFor(
  preset: Preset,
  planner: unknown,
  tasks: readonly Task[],
): Promise<Marking | undefined> {
  if (!showsMarks(preset)) {
    if (planner)
      throw new InputError('planner: it draws marks, but this preset has no image "prompt" to show them');
    return undefined;
  }
  const named = planner ?? "learned";
  if (named !== "learned" && named !== "oracle")
    throw new InputError(`planner: expected "learned" or "oracle", but found ${JSON.stringify(named)}`);
  const spec = systemWith({ planner: named }, { type: "server" }, true, preset.rate ?? 20);
  const check = (perturbations: string[]): void =>
    checkTrainedFor(spec, tasks, perturbations, {}, 'planner="oracle"');
  check([]);
  const system = await loadSystem(spec);
  return {
    oracleParts: oracleParts(spec),
    start(simulation) {
      check([simulation.scene.perturbation.name]);
      return system.orchestrator(simulation);
    },
  };
}
