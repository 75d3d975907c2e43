// Planners on the rows of `grounded_plans`, judged as by `score grounded-plans`. Each picture goes through the detector once.
import { type Detection, detector } from "../../policies/learned/detector.ts";
import { SHIPPED } from "../../policies/learned/files.ts";
import { openNetwork } from "../../policies/learned/network.ts";
import { type PlannedStep, planSteps } from "../../policies/learned/planner.ts";
import type { VisualObservation } from "../../policies/parts.ts";
import { AgentFault } from "../../sim/errors.ts";
import { IMPLICIT } from "../benchmarks/datasets/columns.ts";
import { observationOf } from "../benchmarks/datasets/observations.ts";
import { Dataset } from "../benchmarks/datasets/reader.ts";
import { exportDataset } from "../benchmarks/export/export.ts";
import { answerOf, groundedPlans } from "../benchmarks/plans/score.ts";
import { variantsOf } from "../benchmarks/score/gather.ts";
import type { Study } from "./study.ts";
import type { Trial } from "./trials.ts";

export type OfflinePlanner = (observation: VisualObservation, objects: Detection[]) => Promise<PlannedStep[]>;
export type PlanTrial = Trial & { isImplicit: boolean };

export async function openPlanner(file: string): Promise<OfflinePlanner> {
  const network = await openNetwork(file);
  return (observation, objects) => planSteps(network, async () => objects, observation);
}

function noSteps(thrown: unknown): PlannedStep[] {
  if (thrown instanceof AgentFault) return [];
  throw thrown;
}

/** Has `scripted` solve the tasks, exports their plans, and gives each planner's trials on those. */
export async function planTrials(
  study: Study,
  scenes: { task: string[]; seeds: string },
  planners: readonly OfflinePlanner[],
): Promise<PlanTrial[][]> {
  const solved = await study.run("references", { ...scenes, policy: "scripted" });
  const { out } = await exportDataset("grounded-plans", solved, { out: study.path("test") });
  const dataset = await Dataset.open(out, "grounded_plans", [...groundedPlans.columns, "image_main"]);
  const detect = detector(await openNetwork(SHIPPED.grounding));
  const trials = planners.map((): PlanTrial[] => []);
  study.say(`Planning ${dataset.rows.length} rows`);
  for await (const [scene, pictures] of dataset.withPictures(new Set(dataset.rows))) {
    const objects = await detect(observationOf(scene, pictures));
    for (const row of variantsOf(groundedPlans, [scene]))
      for (const [i, plan] of planners.entries()) {
        const steps = await plan(observationOf(row, pictures), objects).catch(noSteps);
        const success = groundedPlans.judge(row, answerOf(row, steps)).taskSuccess?.[0] === 1;
        trials[i].push({ id: row.id, task: row.scene, success, isImplicit: row.id.endsWith(IMPLICIT) });
      }
  }
  return trials;
}
