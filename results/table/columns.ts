// What heads each run's column, and what a reader must know before comparing it with the others.
import { basename, resolve } from "node:path";
import { counted } from "../formats/figures.ts";
import { easierTerms, FINGERPRINTS, limitOf, otherSimulator } from "../gate/terms.ts";
import { groupBy } from "../group-by.ts";
import type { Manifest } from "../store/manifest.ts";
import { episodeCount, planOf } from "../store/plan.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { digestOfRun, tally } from "../summary.ts";
import { type SystemLabel, systemOf } from "../system.ts";

export interface Column extends SystemLabel {
  /** The run's number and its folder's name. The number tells apart runs that have one name. */
  label: string;
  out: string;
  digest: string;
  /** False for a run that is unfinished or has over 5% errors. It shows its own rates, and is in no test. */
  compared: boolean;
  /** The conditions that the run's episodes had. The last two are the first digits of fingerprints. */
  conditions: Record<"stepLimit" | "instruction" | "renderer" | "physics" | "goalRules", string>;
  notes: string[];
}

const SHORT_HASH = 8;

const numberOf = (place: number): string => `(${place + 1})`;

/** Older manifests do not store the default step limit. */
const knowsStepLimits = ({ settings, tasks }: Manifest): boolean =>
  tasks.every(({ stepLimit = settings.maxSteps }) => stepLimit !== null);

/** A phrase for each help that `run` had and `other` had not. A task that changed may rightly have another step limit. */
export function advantages(run: Manifest, other: Manifest): string[] {
  const hashes = new Set(other.tasks.map(({ hash }) => hash));
  const terms = easierTerms(other, { ...run, tasks: run.tasks.filter(({ hash }) => hashes.has(hash)) });
  if (knowsStepLimits(run) && knowsStepLimits(other)) return terms;
  // Without tasks, no step limit is compared.
  const certain = easierTerms(other, { ...run, tasks: [] });
  return terms.map((term) => (certain.includes(term) ? term : `perhaps ${term}`));
}

function notesOnEpisodes({ manifest, results }: StoredRun, compared: boolean, unused: number): string[] {
  const [{ episodes, errors }, planned] = [tally(results), episodeCount(planOf(manifest))];
  const { shard } = manifest.settings;
  return [
    shard && `Only shard ${shard}. Merge the shards for the whole run.`,
    episodes < planned &&
      `Only ${episodes} of ${planned} episodes. Resume it, with --full if it had a --baseline.`,
    errors > 0 && `${counted(errors, "error", String)}, which no rate counts. Resume it to retry them.`,
    !compared && "In no test, as the finished episodes may be a biased sample.",
    unused > 0 &&
      `The overall rate leaves out ${unused} of ${episodes - errors} finished episodes, which another run lacks.`,
  ].filter((note) => typeof note === "string");
}

/** Runs that differ from this one in the same way share a sentence. */
function notesOnTerms(runs: readonly StoredRun[], place: number): string[] {
  const { manifest } = runs[place];
  const against = (places: number[], phraseOf: (other: Manifest) => string): [string, string][] =>
    [...groupBy(places, (other) => phraseOf(runs[other].manifest))]
      .filter(([phrase]) => phrase)
      .map(([phrase, others]) => [phrase, others.map(numberOf).join(", ")]);
  const places = [...runs.keys()];
  return [
    ...against(places.slice(0, place), (other) => otherSimulator(other, manifest).join(" and ")).map(
      ([what, others]) => `Made with other ${what} than ${others}.`,
    ),
    ...against(places, (other) => advantages(manifest, other).join(", ")).map(
      ([what, others]) => `Easier terms than ${others}: ${what}.`,
    ),
  ];
}

/** `inOverall` is the number of episodes in the run's overall rate. */
export function columnOf(
  runs: readonly StoredRun[],
  place: number,
  compared: boolean,
  inOverall: number,
): Column {
  const { folder, manifest, results } = runs[place];
  const { settings, fingerprints } = manifest;
  const short = (keys: readonly string[]): string =>
    keys.flatMap((key) => fingerprints[key]?.slice(0, SHORT_HASH) ?? []).join("+") || "not recorded";
  const label = `${numberOf(place)} ${basename(resolve(folder))}`;
  const unused = results.filter(({ outcome }) => outcome !== "error").length - inOverall;
  return {
    label,
    out: folder,
    ...systemOf(manifest),
    digest: digestOfRun(results),
    compared,
    conditions: {
      stepLimit: limitOf(manifest),
      instruction: settings.instruction,
      renderer: settings.renderer,
      physics: short(FINGERPRINTS.physics),
      goalRules: short(FINGERPRINTS["goal rules"]),
    },
    notes: [...notesOnEpisodes(runs[place], compared, unused), ...notesOnTerms(runs, place)],
  };
}

/** Every run's notes. Runs with the same note share a line. */
export function notesOnRuns(columns: readonly Column[]): string[] {
  const all = columns.flatMap(({ notes }, place) => notes.map((note) => ({ note, place })));
  return [...groupBy(all, ({ note }) => note)].map(([note, runs]) => {
    const names = runs.map(({ place }) => (runs.length === 1 ? columns[place].label : numberOf(place)));
    return `${names.join(", ")}: ${note}`;
  });
}
