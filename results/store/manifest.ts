import { z } from "zod";
import { FORMATS } from "./format/versions.ts";
import { SHARD } from "./plan.ts";

const strings = z.record(z.string(), z.string());

/** Everything that determines a run's results. Two runs with the same identity have the same digest. */
const identitySchema = z.object({
  settings: z.object({
    /** The system's name. It is null in runs made before systems had names. */
    name: z.string().nullable(),
    seeds: z.string(),
    /** Separated by commas, with `none` first. */
    perturbations: z.string(),
    instruction: z.string(),
    policy: z.string(),
    planner: z.string(),
    grounding: z.string(),
    switching: z.string(),
    verifier: z.string(),
    prompt: z.string(),
    clockSteps: z.number().nullable(),
    lookAhead: z.boolean(),
    /** Null, as are the next four, if no part is a vision-language model. */
    model: z.string().nullable(),
    baseUrl: z.string().nullable(),
    modelOptions: z.string().nullable(),
    coordinates: z.string().nullable(),
    imageSize: z.number().nullable(),
    /** The limits of an episode, only where the model is the agent. */
    agentCalls: z.number().optional(),
    agentTokens: z.number().optional(),
    preset: z.string().nullable(),
    renderer: z.string(),
    /** The ONNX Runtime provider that really ran, if the policy is a model. */
    provider: z.string().nullable(),
    controlHz: z.number(),
    maxSteps: z.number().nullable(),
    /** The part of a sharded run that this is, as in "2/4". */
    shard: z.string().regex(SHARD).nullable(),
  }),
  /** Only `id` and `hash` are part of the identity. A task that is built in has no `file`. */
  tasks: z.array(
    z.object({
      id: z.string(),
      family: z.string(),
      hash: z.string(),
      stepLimit: z.number().optional(),
      /** Its robot, table and cameras in words, unless they are the standard ones. */
      setup: z.string().optional(),
      /** How many seeds it has, if it is imported. */
      starts: z.number().optional(),
      file: z.string().optional(),
      explicit: z.string().optional(),
      implicit: z.string().optional(),
    }),
  ),
  /** Hashes of each part that is a file, of the resolved preset and prompts, and of a server's greeting. */
  hashes: strings,
  /** Versions of the packages that affect results. */
  versions: strings,
  /** Hashes of a fixed motion, a fixed frame and the goal rules, as this machine computed them. Imported tasks add their own. */
  fingerprints: strings,
});

export const manifestSchema = identitySchema.extend({
  formatVersion: z.literal(FORMATS.manifest.version),
  createdAt: z.string(),
  /** The Node version and platform, for information only. A resumed run may differ in these. */
  environment: strings,
  /** The options that the run was first started with, with absolute paths, so that it can be repeated. */
  options: z.record(z.string(), z.unknown()),
});

export type RunIdentity = z.infer<typeof identitySchema>;
export type Manifest = z.infer<typeof manifestSchema>;

const SHORT_HASH = 12;

function facts({
  settings: { name, ...settings },
  tasks,
  hashes,
  versions,
  fingerprints,
}: RunIdentity): Map<string, unknown> {
  const named = (record: Record<string, string>, what: string): [string, string][] =>
    Object.entries(record).map(([key, value]) => [
      `${key} ${what}`,
      what === "version" ? value : value.slice(0, SHORT_HASH),
    ]);
  const { greeting, ...files } = hashes;
  return new Map<string, unknown>([
    ...Object.entries(settings),
    ...tasks.map(({ id, hash }): [string, string] => [`task "${id}"`, hash.slice(0, SHORT_HASH)]),
    ...named(files, "file"),
    ...(greeting ? named({ greeting }, "hash") : []),
    ...named(versions, "version"),
    ...named(fingerprints, "fingerprint"),
  ]);
}

/** Returns a phrase for each difference between two runs, ignoring their names. */
export function differences(
  before: RunIdentity,
  after: RunIdentity,
  [first, second] = ["was", "now"],
): string[] {
  const [was, now] = [facts(before), facts(after)];
  // A run that uses a queue, or has no episodes left, may never have received its server's greeting.
  if (!before.hashes.greeting || !after.hashes.greeting)
    for (const each of [was, now]) each.delete("greeting hash");
  return [...new Set([...was.keys(), ...now.keys()])]
    .filter((key) => was.get(key) !== now.get(key))
    .map((key) => `${key} ${first} ${was.get(key) ?? "absent"}, ${second} ${now.get(key) ?? "absent"}`);
}

const MOST_LISTED = 12;

/** Joins the first few items for a message, and says how many more there are. */
export const listFirstFew = (phrases: readonly string[], separator = "; "): string =>
  [
    ...phrases.slice(0, MOST_LISTED),
    ...(phrases.length > MOST_LISTED ? [`and ${phrases.length - MOST_LISTED} more`] : []),
  ].join(separator);
