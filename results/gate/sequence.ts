// Early stopping. The candidate's results arrive in any order, and are counted in an order that is fixed in advance.

import { sha256 } from "../../sim/sha256.ts";
import { groupBy } from "../group-by.ts";
import { compare, type EpisodeResult } from "../record.ts";
import { mean } from "../statistics/basics.ts";
import { pairUp, pairUpAtWorst, successChange } from "../statistics/paired.ts";
import { type Plan, type SceneKey, sceneOf } from "../store/plan.ts";
import { isInconclusive } from "../summary.ts";
import { type GateVerdict, SequentialRule } from "./rules.ts";
import { couldCollapse, isSuspect, judgeTasks, TaskCount } from "./tasks.ts";

interface TaskProgress {
  finished: TaskCount;
  /** The same counts with the candidate's errors treated as failures. */
  atWorst: TaskCount;
  /** Whether any of the task's episodes has ended without an error. */
  seen: boolean;
  /** The task can no longer block a pass, so its remaining scenes are skipped. */
  cleared: boolean;
}

/** Orders scenes in shuffled rounds of one scene per task. Scenes that the baseline lacks come last. */
function inRounds(scenes: readonly SceneKey[], isPaired: (scene: SceneKey) => boolean): SceneKey[] {
  const shuffled = scenes
    .map((scene) => ({ scene, last: Number(!isPaired(scene)), draw: sha256(sceneOf(scene)) }))
    .sort((a, b) => a.last - b.last || compare(a.draw, b.draw));
  return [...groupBy(shuffled, ({ scene }) => scene.task).values()]
    .flatMap((own) => own.map((each, round) => ({ ...each, round, draw: sha256(each.draw) })))
    .sort((a, b) => a.last - b.last || a.round - b.round || compare(a.draw, b.draw))
    .map(({ scene }) => scene);
}

/**
 * First the total is judged, scene by scene. Once it is within the margin, only those tasks go on that are unseen or
 * could still have collapsed. If one of them stays in doubt, there is no early verdict, and the whole run decides.
 */
export class Sequence {
  /** The candidate's plan, in the order in which it counts. */
  readonly plan: Plan;
  /** The scenes that the verdict rests on. */
  readonly taken: SceneKey[] = [];
  verdict: GateVerdict = "undecided";
  /** Whether a regression rests on a task, and not on the total. */
  isTaskWorse = false;
  readonly #margin: number;
  readonly #rule: SequentialRule;
  readonly #baseline: Map<string, EpisodeResult[]>;
  readonly #ended = new Map<string, EpisodeResult[]>();
  readonly #tasks = new Map<string, TaskProgress>();
  /** Totals over the scenes in `taken`. */
  readonly #counts = { episodes: 0, errors: 0 };
  #next = 0;
  #totalPasses = false;

  constructor(baseline: readonly EpisodeResult[], { scenes, perturbations }: Plan, margin: number) {
    const shared = baseline.filter(({ perturbation }) => perturbations.includes(perturbation));
    this.#baseline = groupBy(shared, sceneOf);
    this.plan = { scenes: inRounds(scenes, (scene) => this.#baseline.has(sceneOf(scene))), perturbations };
    this.#margin = margin;
    this.#rule = new SequentialRule(margin);
    for (const scene of scenes) this.#expect(scene, 1);
  }

  /** Whether the scene is needed only if there is no early verdict. */
  canSkip({ task }: SceneKey): boolean {
    const progress = this.#progressOf(task);
    progress.cleared ||= this.#totalPasses && progress.seen && !couldCollapse(progress.atWorst, this.#margin);
    return progress.cleared;
  }

  /** Failures tend to finish later than successes, so a result counts only once all earlier scenes have finished. */
  add(result: EpisodeResult): void {
    this.#ended.set(sceneOf(result), [...(this.#ended.get(sceneOf(result)) ?? []), result]);
    const { scenes, perturbations } = this.plan;
    while (this.verdict === "undecided" && this.#next < scenes.length) {
      const scene = scenes[this.#next];
      if (!this.canSkip(scene)) {
        const ended = this.#ended.get(sceneOf(scene)) ?? [];
        if (ended.length < perturbations.length) return;
        this.#take(scene, ended);
      }
      if (++this.#next === scenes.length && this.verdict === "undecided" && this.#allIsClear())
        this.verdict = "pass";
    }
  }

  #progressOf(task: string): TaskProgress {
    const progress = this.#tasks.get(task) ?? {
      finished: new TaskCount(),
      atWorst: new TaskCount(),
      seen: false,
      cleared: false,
    };
    this.#tasks.set(task, progress);
    return progress;
  }

  #expect(scene: SceneKey, sign: number): void {
    const { finished, atWorst } = this.#progressOf(scene.task);
    for (const count of [finished, atWorst]) count.expect(this.#baseline.get(sceneOf(scene)) ?? [], sign);
  }

  #take(scene: SceneKey, ended: readonly EpisodeResult[]): void {
    const task = this.#progressOf(scene.task);
    const [pairs, atWorst] = [pairUp, pairUpAtWorst].map((pair) =>
      pair(this.#baseline.get(sceneOf(scene)) ?? [], ended),
    );
    const errors = ended.filter(({ outcome }) => outcome === "error").length;
    this.taken.push(scene);
    this.#counts.episodes += ended.length;
    this.#counts.errors += errors;
    this.#expect(scene, -1);
    task.finished.add(pairs);
    task.atWorst.add(atWorst);
    task.seen ||= this.#baseline.has(sceneOf(scene)) ? pairs.length > 0 : errors < ended.length;
    const worst = mean(atWorst.map(successChange));
    if (worst !== null && !this.#totalPasses) this.#rule.add(mean(pairs.map(successChange)) ?? 0, worst);

    // Do not stop while errors exceed 5%, as a single one can early on: such a run could not be judged.
    if (isInconclusive(this.#counts)) return;
    this.#totalPasses ||= this.#rule.verdict === "pass";
    if (this.#rule.verdict !== "regression")
      this.isTaskWorse = isSuspect(task.finished, this.#margin) && this.#hasWorseTask();
    if (this.#rule.verdict === "regression" || this.isTaskWorse) this.verdict = "regression";
  }

  #hasWorseTask(): boolean {
    const counts = [...this.#tasks.values()].map(({ finished }) => finished);
    return judgeTasks(counts, this.#margin).some(({ moved }) => moved === "worse");
  }

  #allIsClear(): boolean {
    const isClear = ({ seen, atWorst }: TaskProgress): boolean => seen && !isSuspect(atWorst, this.#margin);
    return this.#totalPasses && !isInconclusive(this.#counts) && [...this.#tasks.values()].every(isClear);
  }
}
