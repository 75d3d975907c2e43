// GroundedPlanBench's claim: a planner that grounds as it plans beats one that only names objects.
import { groundedByName } from "../../policies/learned/decoupled.ts";
import { SHIPPED } from "../../policies/learned/files.ts";
import { keyOf } from "../../results/record.ts";
import { sum } from "../../results/statistics/basics.ts";
import { readResults } from "../../results/store/run-folder.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import type { Task } from "../../scenes/task/task.ts";
import { packageFile } from "../../sim/package-file.ts";
import { untrainedIn } from "../run/setup/trained-for.ts";
import { type OfflinePlanner, openPlanner, planTrials } from "./plan-trials.ts";
import { FIRST_TEST_SEED, type Study } from "./study.ts";
import { gainCell, markdownTable, rateCell, type Trial } from "./trials.ts";

/** The planner of each closed loop. The policy, the grounding and the verifier are the shipped ones. */
const LOOPS = {
  joint: "learned",
  decoupled: packageFile("dist/harness/claims/planners/decoupled.js"),
  remembering: packageFile("dist/harness/claims/planners/remembering.js"),
};

/** Whether the task moves several objects that no word tells apart. */
export const movesIdenticalObjects = ({ objects, goals }: Task): boolean =>
  objects.some(({ count }, entry) => {
    const unnamed = goals.filter((goal) => goal.object === entry && !("which" in goal && goal.which));
    return count > 1 && sum(unnamed.map((goal) => goal.count)) > 1;
  });

export async function groundingClaim(study: Study): Promise<string[]> {
  const idsOf = (tasks: Task[]): string[] => tasks.slice(0, study.scaled(tasks.length)).map(({ id }) => id);
  const identical = idsOf(
    selectTasks("all", []).filter((task) => movesIdenticalObjects(task) && !untrainedIn(task)),
  );
  const others = idsOf(selectTasks("core", []).filter((task) => !movesIdenticalObjects(task)));
  const scenes = { task: [...identical, ...others], seeds: String(FIRST_TEST_SEED) };

  const joint = await openPlanner(SHIPPED.planner);
  const decoupled: OfflinePlanner = async (observation, objects) =>
    groundedByName(await joint(observation, objects), objects);
  const offline = (await planTrials(study, scenes, [joint, decoupled])).map((trials) =>
    trials.filter(({ isImplicit }) => !isImplicit),
  );
  const loops: Trial[][] = [];
  for (const [name, planner] of Object.entries(LOOPS)) {
    const results = readResults(await study.run(name, { ...scenes, planner }));
    loops.push(
      results.map((each) => ({ id: keyOf(each), task: each.task, success: each.outcome === "success" })),
    );
  }

  const comparisons: [string, Trial[], Trial[]][] = [
    ["Offline", offline[0], offline[1]],
    ["Closed loop", loops[0], loops[1]],
    ["Closed loop, with a grounding that remembers", loops[0], loops[2]],
  ];
  const rows = Object.entries({ Identical: identical, Other: others }).flatMap(([group, ids]) =>
    comparisons.map(([name, ...systems]) => {
      const [together, apart] = systems.map((trials) => trials.filter(({ task }) => ids.includes(task)));
      return [
        `${group}, ${ids.length} tasks`,
        name,
        rateCell(together),
        rateCell(apart),
        gainCell(apart, together),
      ];
    }),
  );
  return [
    `Task success with explicit instructions, at seed ${scenes.seeds}.`,
    markdownTable([["Objects", "Test", "Joint", "Decoupled", "Gain of joint"], ...rows]),
    "Published (GroundedPlanBench, arXiv 2603.13433): joint is ahead. Of four identical napkins, both decoupled systems took the same one four times.",
  ];
}
