// The options of a run: the same from flags, from a config file and from code.

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { checkpointIn, LEROBOT_PREFIX } from "../../../policies/lerobot/address.ts";
import { ROLES } from "../../../policies/system/spec.ts";
import { parseOptions, strictObject, YamlFile } from "../../../scenes/task/yaml-file.ts";
import { FIELDS, OPTION_GROUPS } from "./option-table.ts";

const runOnly = { ...OPTION_GROUPS.baseline, ...OPTION_GROUPS.output };
/** Other commands that take a run's options have no use for these. */
export const RUN_ONLY = Object.keys(runOnly) as (keyof typeof runOnly)[];

export const runOptionsSchema = strictObject(FIELDS);
/** An option with fixed choices parses any string, but its public type lists only the choices. */
type Given<Field> = z.input<Field> extends string | undefined ? z.output<Field> : z.input<Field>;
/** docs/commands.md describes each option and its default. */
export type RunOptions = { [Key in keyof typeof FIELDS]?: Given<(typeof FIELDS)[Key]> };
export type CheckedOptions = z.output<typeof runOptionsSchema>;

export const flagName = (key: string): string =>
  key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const checkOptions = <T>(schema: z.ZodType<T>, options: unknown): T =>
  parseOptions(schema, options, (path) => path.slice(0, 1).map((key) => `--${flagName(String(key))}`));

const configSchema = strictObject({
  ...Object.fromEntries(Object.entries(FIELDS).map(([key, schema]) => [flagName(key), schema])),
  json: z.boolean().optional(),
});

/** An agent takes the place of all of these. */
export const NOT_FOR_AGENTS = [...ROLES, "preset", "prompt", "lookAhead", "clockSteps"] as const;

export const NO_CACHE = "none";

/** Returns the options with `move` applied to every file or folder path in them. */
export function withPaths(options: CheckedOptions, move: (path: string) => string): CheckedOptions {
  const ifFile = (name: string): string => (/\.\w+$/.test(name) && !name.includes("://") ? move(name) : name);
  const moved = { ...options, task: options.task?.map(ifFile) };
  for (const key of [...ROLES, "agent", "preset"] as const) moved[key] &&= ifFile(moved[key]);
  const checkpoint = checkpointIn(options.policy);
  // What is no folder may be an id on the Hub.
  if (checkpoint)
    moved.policy = LEROBOT_PREFIX + (existsSync(move(checkpoint)) ? move(checkpoint) : checkpoint);
  for (const key of ["setup", "modelPrompts", "baseline", "markdown", "junit", "out"] as const)
    moved[key] &&= move(moved[key]);
  if (moved.cache && moved.cache.toLowerCase() !== NO_CACHE) moved.cache = move(moved.cache);
  return moved;
}

/** Reads flags from a YAML file. Paths in it are relative to the file, so it works from any working directory. */
export function readConfig(path: string): RunOptions & { json?: boolean } {
  const file = new YamlFile(path, [], "model-options");
  const written: Record<string, unknown> = file.parse(configSchema, file.data);
  const config: CheckedOptions & { json?: boolean } = Object.fromEntries(
    [...Object.keys(FIELDS), "json"].map((key) => [key, written[flagName(key)]]),
  );
  return withPaths(config, (name) => (isAbsolute(name) ? name : join(dirname(path), name)));
}
