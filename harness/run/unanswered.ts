// Quotes a model's first unusable answer with a hint, since a count alone does not tell the user what to change.
import { STOPPED } from "../../policies/vlm/agent.ts";
import type { Query } from "../../policies/vlm/questions.ts";
import { groupBy } from "../../results/group-by.ts";
import { byKey, type EpisodeResult } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";
import type { Job } from "../workers/job.ts";

/** A grounded plan is recorded as a decomposition query, so the caller must say which of the two it was. */
type Unanswered = Omit<Query, "kind"> & { kind: Query["kind"] | "grounded-plan" };

const SHOWN_CHARACTERS = 200;

export const STEP_FORMS =
  'Each step must read as a known kind of step, such as "put X in/on Y", "move X to Y", "open X", "close X" or "pour N X into Y".';
const PLACES =
  "A place must be on the picture, in the convention that --coordinates states or the trial found.";
const CUT_OFF = "It was cut off. Raise the token limit in --model-options, or the server's context length.";
const HINTS: Partial<Record<Unanswered["kind"], string>> = {
  "grounded-plan": `${STEP_FORMS} ${PLACES}`,
  decomposition: STEP_FORMS,
  "next-subgoal": STEP_FORMS,
  object: PLACES,
  destination: PLACES,
  "whole-destination": PLACES,
  agent: "The report says what was wrong. If a call stands in the text, switch on the server's tool parser.",
};

export function describeUnanswered({ kind, status, answer, cut }: Unanswered): string {
  const excerpt = answer.length > SHOWN_CHARACTERS ? `...${answer.slice(-SHOWN_CHARACTERS)}` : answer;
  return [
    `The first ${status === "refused" ? "refusal" : "unusable answer"}, to the ${kind} question: ${JSON.stringify(excerpt)}.`,
    status === "unusable" && (cut === "length" ? CUT_OFF : HINTS[kind]),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A limit that is too low would otherwise look like a weak model. */
function limitNotes(folder: string, results: readonly EpisodeResult[]): string[] {
  const limits = results
    .filter(({ outcome }) => outcome === "failure")
    .map((result) => readRecord(folder, result).calls?.at(-1)?.words ?? "")
    .filter((words) => words.startsWith(STOPPED));
  return [...groupBy(limits.sort(), (words) => words)].map(
    ([words, { length }]) => `${length} failed episode${length === 1 ? "" : "s"} ${words.toLowerCase()}`,
  );
}

export function unansweredNote(folder: string, { vlm }: Job, results: readonly EpisodeResult[]): string[] {
  if (!vlm) return [];
  const [first] = results.filter(({ refused, unusable }) => refused + unusable > 0).sort(byKey);
  const query = first && readRecord(folder, first).queries.find(({ status }) => status !== "answered");
  return [...(query ? [describeUnanswered(query)] : []), ...(vlm.agent ? limitNotes(folder, results) : [])];
}
