// Paired tests between every two runs. Equal systems are called different, anywhere in a table, at most 5% of the time.
import { judgeTasks, TaskCount } from "../gate/tasks.ts";
import { otherSimulator } from "../gate/terms.ts";
import { groupBy } from "../group-by.ts";
import { type EpisodeResult, errorResult } from "../record.ts";
import { holm, sum } from "../statistics/basics.ts";
import { type Gain, gainOf, type Pair, successChange } from "../statistics/paired.ts";
import type { Manifest } from "../store/manifest.ts";
import { sceneOf } from "../store/plan.ts";
import { advantages } from "./columns.ts";
import type { RowEpisodes, Slot } from "./episodes.ts";

const ALPHA = 0.05;
/** How the false alarms are divided: 4% for the overall row and 1% for all the tasks, as in the gate. */
const SHARES = { overall: 0.8, tasks: 0.2 };

/** Two runs by their places, from 0. A gain is the second's over the first. */
type RunPair = [first: number, second: number];

export interface PairedTest extends Gain {
  runs: RunPair;
  /** Allows for every test in the table, and for any outcome of the episodes that have no result. */
  adjustedP: number;
  /** `unequal terms` is a lead beyond chance that the runs' conditions could explain. `undecided` does not mean equal. */
  verdict: "differs" | "unequal terms" | "undecided";
  /** The help that the leading run had, and what differs between the simulators. */
  terms: string[];
}

interface Lead {
  runs: RunPair;
  gain: Gain;
  /** The p-value that holds however the episodes without a result would have ended. */
  p: number;
}

function pairsOfRuns({ members, shared }: RowEpisodes): RunPair[] {
  if (shared.length === 0) return [];
  return members.flatMap((first, i) => members.slice(i + 1).map((second): RunPair => [first, second]));
}

/** Pairs the episodes. A missing result is given the outcome that moves the gain in `direction`, which is 1 or -1. */
function pairsIn(slots: readonly Slot[], [first, second]: RunPair, direction: number): Pair[] {
  const assumed = ({ results, ...key }: Slot, isSuccess: boolean): EpisodeResult => ({
    ...errorResult(key, 0, "no result"),
    outcome: isSuccess ? "success" : "failure",
  });
  return slots.map((slot) => [
    slot.results[first] ?? assumed(slot, direction < 0),
    slot.results[second] ?? assumed(slot, direction > 0),
  ]);
}

/** A system may cause its own errors, as by hanging where it would fail. So a lead must hold at worst too. */
function leadOf({ planned, shared }: RowEpisodes, runs: RunPair): Lead {
  const gain = gainOf(pairsIn(shared, runs, 1));
  if (planned.length === shared.length) return { runs, gain, p: gain.p };
  const atWorst = gainOf(pairsIn(planned, runs, gain.gain > 0 ? -1 : 1));
  return { runs, gain, p: atWorst.gain * gain.gain > 0 ? Math.max(gain.p, atWorst.p) : 1 };
}

/** A scene that missing results could tip either way stays open, which counts against any lead. */
function countOf(scenes: readonly Slot[][], runs: RunPair): TaskCount {
  const count = new TaskCount();
  for (const scene of scenes) {
    const [worst, best] = [-1, 1].map((direction) => pairsIn(scene, runs, direction));
    const [least, most] = [worst, best].map((pairs) => Math.sign(sum(pairs.map(successChange))));
    if (least === most) count.add(worst);
    else {
      count.open.scenes++;
      count.open.winnable += Number(most > 0);
      count.open.losable += Number(least < 0);
    }
  }
  return count;
}

/** The gate's test of tasks for each two runs, with Bonferroni's correction for its two sides and for the pairs of runs. */
function adjustTasks(tasks: readonly RowEpisodes[], leads: readonly Lead[][]): Map<Lead, number> {
  const counted = tasks.flatMap(({ planned }, row) => {
    const scenes = [...groupBy(planned, sceneOf).values()];
    return leads[row].map((lead) => ({ lead, count: countOf(scenes, lead.runs) }));
  });
  const families = [...groupBy(counted, ({ lead }) => lead.runs.join()).values()];
  return new Map(
    families.flatMap((family) => {
      const findings = judgeTasks(
        family.map(({ count }) => count),
        0,
      );
      return family.map(({ lead, count }, i): [Lead, number] => {
        // With perturbations, one run may win more scenes and the other more episodes.
        const agrees = (count.won - count.lost) * lead.gain.gain > 0;
        const adjusted = (2 * families.length * findings[i].adjustedP) / SHARES.tasks;
        return [lead, agrees ? Math.max(lead.p, adjusted) : 1];
      });
    }),
  );
}

export interface TableTests {
  overall: PairedTest[];
  tasks: PairedTest[][];
}

export function testRows(
  manifests: readonly Manifest[],
  overall: RowEpisodes,
  tasks: readonly RowEpisodes[],
  allowEasier: boolean,
): TableTests {
  const termsOf = manifests.map((leader) =>
    manifests.map((other) => [
      ...advantages(leader, other),
      ...otherSimulator(other, leader).map((what) => `other ${what}`),
    ]),
  );
  const judge = ({ runs, gain }: Lead, p = 1): PairedTest => {
    const [behind, ahead] = gain.gain < 0 ? runs.toReversed() : runs;
    const terms = gain.gain === 0 ? [] : termsOf[ahead][behind];
    const verdict = p > ALPHA ? "undecided" : terms.length === 0 || allowEasier ? "differs" : "unequal terms";
    return { runs, ...gain, adjustedP: Math.min(1, p), verdict, terms };
  };
  const leadsIn = (row: RowEpisodes): Lead[] => pairsOfRuns(row).map((runs) => leadOf(row, runs));

  const leads = leadsIn(overall);
  const overallTests = holm(leads.map(({ p }) => p)).map((p, i) => judge(leads[i], p / SHARES.overall));
  // The row of the only task is the overall row, and must not disagree with it.
  if (tasks.length === 1) return { overall: overallTests, tasks: [overallTests] };
  const taskLeads = tasks.map(leadsIn);
  const adjusted = adjustTasks(tasks, taskLeads);
  return {
    overall: overallTests,
    tasks: taskLeads.map((row) => row.map((lead) => judge(lead, adjusted.get(lead)))),
  };
}
