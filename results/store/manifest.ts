import { z } from "zod";
import { FORMATS } from "./format/versions.ts";
import { SHARD } from "./plan.ts";

const strings = z.record(z.string(), z.string());

/** All that decides a run's results. Two runs with the same identity have the same digest. */
const identitySchema = z.object({
  settings: z.object({
    /** Of the system. Null in a run from before names. */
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
    preset: z.string().nullable(),
    renderer: z.string(),
    /** The ONNX Runtime provider that really ran, if the policy is a model. */
    provider: z.string().nullable(),
    controlHz: z.number(),
    maxSteps: z.number().nullable(),
    /** As in "2/4". */
    shard: z.string().regex(SHARD).nullable(),
  }),
  /** Only `id` and `hash` are part of the identity. A task that is built in has no `file`. */
  tasks: z.array(
    z.object({
      id: z.string(),
      family: z.string(),
      hash: z.string(),
      stepLimit: z.number().optional(),
      file: z.string().optional(),
      explicit: z.string().optional(),
      implicit: z.string().optional(),
    }),
  ),
  /** Of each part that is a file, of the preset and the prompts as they resolve, and of a server's greeting. */
  hashes: strings,
  /** Of the packages that compute results. */
  versions: strings,
  /** Hashes of a fixed motion, a fixed frame and the goal rules, as this machine computed them. */
  fingerprints: strings,
});

export const manifestSchema = identitySchema.extend({
  formatVersion: z.literal(FORMATS.manifest.version),
  createdAt: z.string(),
  /** For the reader. A resumed run may differ in these. */
  environment: strings,
  /** As the run was first started, with whole paths, so that it can be run again with a change. */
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

/** A phrase for each way in which two runs differ, their names apart. */
export function differences(
  before: RunIdentity,
  after: RunIdentity,
  [first, second] = ["was", "now"],
): string[] {
  const [was, now] = [facts(before), facts(after)];
  // A run that hands its episodes to a queue, or has none left, may not have met its server.
  if (!before.hashes.greeting || !after.hashes.greeting)
    for (const each of [was, now]) each.delete("greeting hash");
  return [...new Set([...was.keys(), ...now.keys()])]
    .filter((key) => was.get(key) !== now.get(key))
    .map((key) => `${key} ${first} ${was.get(key) ?? "absent"}, ${second} ${now.get(key) ?? "absent"}`);
}

const MOST_LISTED = 12;

/** The first few of many items, for a message. */
export const someOf = (phrases: readonly string[], separator = "; "): string =>
  [
    ...phrases.slice(0, MOST_LISTED),
    ...(phrases.length > MOST_LISTED ? [`and ${phrases.length - MOST_LISTED} more`] : []),
  ].join(separator);
