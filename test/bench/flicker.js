// Counts the goals that a run lost, and those that it lost only for a moment.
import { keyOfScene } from "../../dist/results/record.js";
import { readRecord } from "../../dist/results/store/records.js";
import { readResults } from "../../dist/results/store/run-folder.js";

const BRIEF_STEPS = 10;

export async function measure(folder) {
  const result = { subgoals: 0, losses: 0, brief: [] };
  for (const episode of readResults(folder).filter(({ outcome }) => outcome !== "error")) {
    const { scene, steps } = readRecord(folder, episode);
    result.subgoals += scene.goals.length;
    for (const [goal, { sentence }] of scene.goals.entries()) {
      const achieved = steps.map(({ verdicts }) => verdicts[goal].achieved);
      for (const step of achieved.keys()) {
        if (achieved[step] || !achieved[step - 1]) continue;
        result.losses++;
        const lasts = achieved.indexOf(true, step) - step;
        if (lasts > 0 && lasts < BRIEF_STEPS)
          result.brief.push({
            ...keyOfScene(scene),
            sentence,
            step,
            lasts,
            reason: steps[step].verdicts[goal].reason,
          });
      }
    }
  }
  return result;
}

export const describe = ({ subgoals, losses, brief }) => [
  ...brief.map((entry) => JSON.stringify(entry)),
  `${subgoals} subgoals, ${losses} losses, ${brief.length} of them shorter than ${BRIEF_STEPS} steps.`,
];
