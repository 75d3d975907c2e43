// Gives the gate's verdict on a candidate, and says why.
import { counted } from "../formats/figures.ts";
import { groupBy } from "../group-by.ts";
import type { EpisodeResult } from "../record.ts";
import { MAX_EPISODES } from "../seeds.ts";
import { type Pair, pairUp, pairUpAtWorst, successChange, sumsOf } from "../statistics/paired.ts";
import { listFirstFew, type Manifest } from "../store/manifest.ts";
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
  /** A fraction, so 0.05 is 5 percentage points. */
  margin: number;
  /** Leave out tasks that have changed, instead of refusing the comparison. */
  skipChanged?: boolean;
  subset?: Subset;
  /** Judge a candidate that had easier terms or another simulator, as that is the experiment. */
  allowEasier?: boolean;
  /** Returns the command that repeats a run with the current simulator. */
  rerunCommand?(run: StoredRun): string;
}

export interface Judgement {
  verdict: GateVerdict;
  /** `sequential` is for a candidate that has not run all its episodes. Null if the runs cannot be judged as they are. */
  rule: "identical" | "fixed" | "sequential" | null;
  /** A few sentences, and on a line of its own any command that they offer. */
  reason: string;
  /** If there were too few seeds to decide, an estimate of how many more both runs need. */
  furtherSeeds: number | null;
}

/** Two runs on the tasks that can be paired. */
export interface Evidence {
  baseline: StoredRun;
  candidate: StoredRun;
  pairs: readonly Pair[];
  findings: Map<string, TaskFinding>;
}

const limitOf = (margin: number): string =>
  `the margin of ${counted(Number((100 * margin).toPrecision(6)), "point", String)}`;
const lostOf = (pairs: readonly Pair[]): number => pairs.filter((pair) => successChange(pair) < 0).length;

const judgement = (verdict: GateVerdict, rule: Judgement["rule"], ...sentences: string[]): Judgement => ({
  verdict,
  rule,
  reason: sentences.join(" "),
  furtherSeeds: null,
});

/** Returns why a run cannot be a baseline, if so. The episodes of a run that stopped early are a biased sample. */
export function baselineFault({ folder, manifest, results }: StoredRun): string | undefined {
  const { episodes, errors } = tally(results);
  const planned = episodeCount(planOf(manifest));
  if (!isInconclusive({ episodes: planned, errors: errors + planned - episodes })) return undefined;
  return episodes < planned
    ? `The baseline ${folder} has ${episodes} of its ${planned} episodes. Resume it, with --full if it had a --baseline`
    : `Over 5% of the episodes of the baseline ${folder} ended in errors. Resume it to retry them`;
}

export function rerunAdvice(baseline: StoredRun, { rerunCommand }: GateSettings): string {
  // The baseline's server probably serves the candidate by now, which would then become its own baseline.
  const served = servedParts(baseline.manifest).join(" and ");
  const advice = served
    ? `Serve the baseline's own weights as ${served}, and then make it again`
    : "Make the baseline again";
  return rerunCommand ? `${advice} with:\n  ${rerunCommand(baseline)}` : `${advice}.`;
}

/** Returns a message if the runs used different physics or goal rules, which could explain a change in success. */
export function simulatorFault(
  baseline: StoredRun,
  candidate: Manifest,
  settings: GateSettings,
): string | undefined {
  const other = otherSimulator(baseline.manifest, candidate);
  return other.length === 0 || settings.allowEasier
    ? undefined
    : `The baseline ${baseline.folder} was made with other ${other.join(" and ")}, so its results cannot judge the candidate's, unless that is the experiment (--allow-easier). ${rerunAdvice(baseline, settings)}`;
}

/** Returns a message if the candidate had easier conditions than the baseline, and so cannot pass. */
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

/** Formats a name with both runs' success counts, as in `open-box (10/10 to 0/10)`. */
function withRates(name: string, pairs: readonly Pair[]): string {
  const rate = (side: number): string =>
    `${pairs.filter((pair) => pair[side].outcome === "success").length}/${pairs.length}`;
  return `${name} (${rate(0)} to ${rate(1)})`;
}

/** Lists the tasks whose finding satisfies `fits`, with their success counts. */
function tasksWhere({ pairs, findings }: Evidence, fits: (finding: TaskFinding) => boolean): string {
  const ids = [...findings].filter(([, finding]) => fits(finding)).map(([id]) => id);
  const byTask = groupBy(ids.length > 0 ? pairs : [], ([{ task }]) => task);
  return listFirstFew(
    ids.map((id) => withRates(id, byTask.get(id) ?? [])),
    ", ",
  );
}

/** A sentence for the tasks that are worse, and one for the perturbations, if there are any. */
function significantDrops(evidence: Evidence, margin: number): string[] {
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
    return judgement(
      verdict,
      "sequential",
      `The candidate has run only ${ended} of its ${planned} episodes. Resume it.`,
    );
  if (verdict === "pass") return judgement(verdict, "sequential", passSentence(margin), took);
  return judgement(verdict, "sequential", ...(isTaskWorse ? [] : [WORSE]), took);
}

function judgeFinished({ baseline, candidate, pairs }: Evidence, margin: number): Judgement {
  // The candidate itself may have caused a hang or crash, so a pass must hold even if those episodes count as failures.
  const atWorst = pairUpAtWorst(baseline.results, candidate.results);
  const hidden = lostOf(atWorst) - lostOf(pairs);
  if (hidden <= margin * atWorst.length && pairs.every(([before, after]) => before.digest === after.digest))
    return judgement(
      "pass",
      "identical",
      "Every paired episode is the same as the baseline's, step for step.",
    );
  const sums = sumsOf(pairs, successChange);
  const verdict = fixedRule(sums, margin);
  if (verdict === "pass" && hidden > 0 && fixedRule(sumsOf(atWorst, successChange), margin) !== "pass")
    return judgement(
      "undecided",
      "fixed",
      `${counted(hidden, "episode", String)} that the baseline solved ended in errors, which could hide a drop past ${limitOf(margin)}. Resume ${candidate.folder} to retry them.`,
    );
  if (verdict !== "undecided")
    return judgement(verdict, "fixed", verdict === "pass" ? passSentence(margin) : WORSE);
  const seeds = new Set(pairs.map(([{ seed }]) => seed)).size;
  const starts = baseline.manifest.tasks.reduce(
    (least, task) => Math.min(least, task.starts ?? least),
    Infinity,
  );
  const more = furtherSeeds(
    sums,
    seeds,
    margin,
    Math.min(starts, (seeds * MAX_EPISODES) / pairs.length) - seeds,
  );
  const limit = Number.isFinite(starts) ? ` up to the ${starts} that the imported tasks have` : "";
  const remedy =
    more === null
      ? `At these rates no number of seeds${limit} would decide it: give a wider --margin.`
      : `At these rates, about ${counted(more, "further seed", String)} in both runs would decide it.`;
  return {
    ...judgement(
      verdict,
      "fixed",
      `The pairs show neither a drop, nor that any drop is within ${limitOf(margin)}.`,
      remedy,
    ),
    furtherSeeds: more,
  };
}

/** Sentences about tasks or perturbations that may have collapsed, where few seeds or errors leave it unproven. */
function possibleCollapses(evidence: Evidence, margin: number): string[] {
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
        `Errors could hide that these ${kind} have collapsed: ${listFirstFew(names, ", ")}. Resume ${candidate.folder} to retry them.`,
    );
}

export function judge(evidence: Evidence, settings: GateSettings): Judgement {
  const { baseline, candidate, pairs } = evidence;
  const { margin } = settings;
  const fault = baselineFault(baseline);
  if (fault) return judgement("undecided", null, `${fault}.`);
  if (isInconclusive(tally(candidate.results)) || pairs.length === 0)
    return judgement(
      "undecided",
      null,
      `Too many episodes of ${candidate.folder} ended in errors.`,
      ...crashedTasks([candidate]),
      "Resume it to retry them.",
    );

  const isFinished = candidate.results.length >= episodeCount(planOf(candidate.manifest));
  const total = (isFinished ? judgeFinished : judgeUnfinished)(evidence, margin);
  const drops = significantDrops(evidence, margin);
  if (total.verdict === "regression") return judgement("regression", total.rule, ...drops, total.reason);
  if (drops.length > 0) return judgement("regression", isFinished ? "fixed" : "sequential", ...drops);

  const terms = termsFault(baseline, candidate.manifest, settings);
  const gaps = isFinished || total.verdict === "pass" ? gapsIn(baseline, candidate, pairs) : [];
  if (terms || gaps.length > 0) return judgement("undecided", null, ...(terms ? [terms] : []), ...gaps);
  const collapses = possibleCollapses(evidence, margin);
  if (collapses.length === 0) return total;
  return total.verdict === "pass"
    ? judgement("undecided", total.rule, ...collapses)
    : { ...total, reason: [total.reason, ...collapses].join(" ") };
}
