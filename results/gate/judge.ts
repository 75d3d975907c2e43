// Gives the gate's verdict on a candidate, and says why.
import { groupBy } from "../group-by.ts";
import type { EpisodeResult } from "../record.ts";
import { MAX_EPISODES } from "../seeds.ts";
import { type Pair, pairUp, pairUpAtWorst, successChange, sumsOf } from "../statistics/paired.ts";
import { type Manifest, someOf } from "../store/manifest.ts";
import { episodeCount, planOf, sceneOf } from "../store/plan.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { isInconclusive, tally } from "../summary.ts";
import { servedParts } from "../system.ts";
import { crashedTasks, gapsIn, type Subset } from "./coverage.ts";
import { worsePerturbations } from "./perturbations.ts";
import { fixedRule, furtherSeeds, type GateVerdict } from "./rules.ts";
import { Sequence } from "./sequence.ts";
import { judgeTasks, TaskCount, type TaskFinding } from "./tasks.ts";
import { easierTerms, otherSimulator } from "./terms.ts";

export interface GateSettings {
  /** A share, so 0.05 is 5 points. */
  margin: number;
  /** Leave out the tasks that have changed, where otherwise they are refused. */
  skipChanged?: boolean;
  subset?: Subset;
  /** Judge a candidate that had easier terms or another simulator, as that is the experiment. */
  allowEasier?: boolean;
  /** Gives the command that makes a run again, with today's simulator. */
  remake?(run: StoredRun): string;
}

export interface Judgement {
  verdict: GateVerdict;
  /** `sequential` is for a candidate that has not run all its episodes. Null if the runs cannot be judged as they are. */
  rule: "identical" | "fixed" | "sequential" | null;
  /** A few sentences, and on a line of its own any command that they offer. */
  reason: string;
  /** If the total is undecided for want of seeds: about how many more both runs need. */
  furtherSeeds: number | null;
}

/** Two runs on the tasks that can be paired. */
export interface Evidence {
  baseline: StoredRun;
  candidate: StoredRun;
  pairs: readonly Pair[];
  /** By task id. */
  findings: Map<string, TaskFinding>;
}

const counted = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;
const limitOf = (margin: number): string =>
  `the margin of ${counted(Number((100 * margin).toPrecision(6)), "point")}`;
const lostOf = (pairs: readonly Pair[]): number => pairs.filter((pair) => successChange(pair) < 0).length;

const found = (verdict: GateVerdict, rule: Judgement["rule"], ...sentences: string[]): Judgement => ({
  verdict,
  rule,
  reason: sentences.join(" "),
  furtherSeeds: null,
});

/** Why a run cannot be a baseline, if it cannot. What a run had done when it stopped is no fair sample of it. */
export function baselineFault({ folder, manifest, results }: StoredRun): string | undefined {
  const { episodes, errors } = tally(results);
  const planned = episodeCount(planOf(manifest));
  if (!isInconclusive({ episodes: planned, errors: errors + planned - episodes })) return undefined;
  return episodes < planned
    ? `The baseline ${folder} has ${episodes} of its ${planned} episodes. Resume it, with --full if it had a --baseline`
    : `Over 5% of the episodes of the baseline ${folder} ended in errors. Resume it to retry them`;
}

export function remakeAdvice(baseline: StoredRun, { remake }: GateSettings): string {
  // Most likely the candidate is served there now, and would become its own baseline.
  const served = servedParts(baseline.manifest).join(" and ");
  const advice = served
    ? `Serve the baseline's own weights as ${served}, and then make it again`
    : "Make the baseline again";
  return remake ? `${advice} with:\n  ${remake(baseline)}` : `${advice}.`;
}

/** Why a change in success could be the simulator's and not the candidate's, if it could. */
export function simulatorFault(
  baseline: StoredRun,
  candidate: Manifest,
  settings: GateSettings,
): string | undefined {
  const other = otherSimulator(baseline.manifest, candidate);
  return other.length === 0 || settings.allowEasier
    ? undefined
    : `The baseline ${baseline.folder} was made with other ${other.join(" and ")}, so its results cannot judge the candidate's, unless that is the experiment (--allow-easier). ${remakeAdvice(baseline, settings)}`;
}

/** Why the candidate cannot pass however well it does, if it cannot. */
export function termsFault(
  baseline: StoredRun,
  candidate: Manifest,
  { allowEasier }: GateSettings,
): string | undefined {
  const easier = easierTerms(baseline.manifest, candidate);
  return easier.length === 0 || allowEasier
    ? undefined
    : `The candidate has easier terms than the baseline: ${easier.join(", ")}. Run it on equal terms, or give --allow-easier if that is the experiment.`;
}

export function findingsOn(
  baseline: readonly EpisodeResult[],
  { manifest, results }: StoredRun,
  margin: number,
  pair = pairUp,
): Map<string, TaskFinding> {
  const { scenes, perturbations } = planOf(manifest);
  const before = groupBy(
    baseline.filter(({ perturbation }) => perturbations.includes(perturbation)),
    sceneOf,
  );
  const after = groupBy(results, sceneOf);
  const counts = new Map(manifest.tasks.map(({ id }) => [id, new TaskCount()]));
  for (const scene of scenes) {
    const [was, now] = [before, after].map((side) => side.get(sceneOf(scene)) ?? []);
    if (now.length < perturbations.length) counts.get(scene.task)?.expect(was);
    else counts.get(scene.task)?.add(pair(was, now));
  }
  const findings = judgeTasks([...counts.values()], margin);
  return new Map([...counts.keys()].map((id, i) => [id, findings[i]]));
}

/** As in `open-box (10/10 to 0/10)`. */
function withRates(name: string, pairs: readonly Pair[]): string {
  const rate = (side: number): string =>
    `${pairs.filter((pair) => pair[side].outcome === "success").length}/${pairs.length}`;
  return `${name} (${rate(0)} to ${rate(1)})`;
}

/** The tasks whose finding fits, with their rates. */
function tasksWhere({ pairs, findings }: Evidence, fits: (finding: TaskFinding) => boolean): string {
  const ids = [...findings].filter(([, finding]) => fits(finding)).map(([id]) => id);
  const byTask = groupBy(ids.length > 0 ? pairs : [], ([{ task }]) => task);
  return someOf(
    ids.map((id) => withRates(id, byTask.get(id) ?? [])),
    ", ",
  );
}

/** A sentence for the tasks that are worse, and one for the perturbations, if there are any. */
function fallsIn(evidence: Evidence, margin: number): string[] {
  const tasks = tasksWhere(evidence, ({ moved }) => moved === "worse");
  const perturbations = worsePerturbations(evidence.pairs, margin)
    .map(([name, own]) => withRates(name, own))
    .join(", ");
  return Object.entries({ tasks, perturbations })
    .filter(([, names]) => names)
    .map(([kind, names]) => `These ${kind} fell by more than chance explains: ${names}.`);
}

const WORSE = "Success is worse than the baseline's, by more than chance explains.";
const passSentence = (margin: number): string =>
  `Success is no worse than the baseline's by more than ${limitOf(margin)}.`;

function judgeUnfinished({ baseline, candidate }: Evidence, margin: number): Judgement {
  const plan = planOf(candidate.manifest);
  const sequence = new Sequence(baseline.results, plan, margin);
  for (const result of candidate.results) sequence.add(result);
  const { verdict, isTaskWorse } = sequence;
  const [ended, planned] = [candidate.results.length, episodeCount(plan)];
  const took = `It took ${ended} of ${planned} episodes to tell.`;
  if (verdict === "undecided")
    return found(
      verdict,
      "sequential",
      `The candidate has run only ${ended} of its ${planned} episodes. Resume it.`,
    );
  if (verdict === "pass") return found(verdict, "sequential", passSentence(margin), took);
  return found(verdict, "sequential", ...(isTaskWorse ? [] : [WORSE]), took);
}

function judgeFinished({ baseline, candidate, pairs }: Evidence, margin: number): Judgement {
  // An episode that hangs or crashes may be the candidate's own doing, so a pass must hold if each was lost.
  const atWorst = pairUpAtWorst(baseline.results, candidate.results);
  const hidden = lostOf(atWorst) - lostOf(pairs);
  if (hidden <= margin * atWorst.length && pairs.every(([before, after]) => before.digest === after.digest))
    return found("pass", "identical", "Every paired episode is the same as the baseline's, step for step.");
  const sums = sumsOf(pairs, successChange);
  const verdict = fixedRule(sums, margin);
  if (verdict === "pass" && hidden > 0 && fixedRule(sumsOf(atWorst, successChange), margin) !== "pass")
    return found(
      "undecided",
      "fixed",
      `${counted(hidden, "episode")} that the baseline solved ended in errors, which could hide a drop past ${limitOf(margin)}. Resume ${candidate.folder} to retry them.`,
    );
  if (verdict !== "undecided")
    return found(verdict, "fixed", verdict === "pass" ? passSentence(margin) : WORSE);
  const seeds = new Set(pairs.map(([{ seed }]) => seed)).size;
  const more = furtherSeeds(sums, seeds, margin, (seeds * MAX_EPISODES) / pairs.length - seeds);
  const remedy =
    more === null
      ? "At these rates no number of seeds would decide it: give a wider --margin."
      : `At these rates, about ${counted(more, "further seed")} in both runs would decide it.`;
  return {
    ...found(
      verdict,
      "fixed",
      `The pairs show neither a drop, nor that any drop is within ${limitOf(margin)}.`,
      remedy,
    ),
    furtherSeeds: more,
  };
}

/** A sentence for each way in which a task may have collapsed unproven. */
function doubtsIn(evidence: Evidence, margin: number): string[] {
  const { baseline, candidate } = evidence;
  const emptied = tasksWhere(evidence, ({ doubtful }) => doubtful);
  if (emptied)
    return [
      `These tasks have no success left, on too few seeds to tell that from chance: ${emptied}. Add seeds to both runs.`,
    ];
  if (!candidate.results.some(({ outcome }) => outcome === "error")) return [];
  const tasks = [...findingsOn(baseline.results, candidate, margin, pairUpAtWorst)]
    .filter(([, { moved, doubtful }]) => moved === "worse" || doubtful)
    .map(([id]) => id);
  const perturbations = worsePerturbations(pairUpAtWorst(baseline.results, candidate.results), margin).map(
    ([name]) => name,
  );
  return Object.entries({ tasks, perturbations })
    .filter(([, names]) => names.length > 0)
    .map(
      ([kind, names]) =>
        `Errors could hide that these ${kind} have collapsed: ${someOf(names, ", ")}. Resume ${candidate.folder} to retry them.`,
    );
}

export function judge(evidence: Evidence, settings: GateSettings): Judgement {
  const { baseline, candidate, pairs } = evidence;
  const { margin } = settings;
  const fault = baselineFault(baseline);
  if (fault) return found("undecided", null, `${fault}.`);
  if (isInconclusive(tally(candidate.results)) || pairs.length === 0)
    return found(
      "undecided",
      null,
      `Too many episodes of ${candidate.folder} ended in errors.`,
      ...crashedTasks([candidate]),
      "Resume it to retry them.",
    );

  const isFinished = candidate.results.length >= episodeCount(planOf(candidate.manifest));
  const total = (isFinished ? judgeFinished : judgeUnfinished)(evidence, margin);
  const falls = fallsIn(evidence, margin);
  if (total.verdict === "regression") return found("regression", total.rule, ...falls, total.reason);
  if (falls.length > 0) return found("regression", isFinished ? "fixed" : "sequential", ...falls);

  const terms = termsFault(baseline, candidate.manifest, settings);
  const gaps = isFinished || total.verdict === "pass" ? gapsIn(baseline, candidate, pairs) : [];
  if (terms || gaps.length > 0) return found("undecided", null, ...(terms ? [terms] : []), ...gaps);
  const doubts = doubtsIn(evidence, margin);
  if (doubts.length === 0) return total;
  return total.verdict === "pass"
    ? found("undecided", total.rule, ...doubts)
    : { ...total, reason: [total.reason, ...doubts].join(" ") };
}
