// A vision-language model's settings: from the options, as its server settles them, and as a manifest keeps them.
import { join, resolve } from "node:path";
import { readAddress } from "../../policies/endpoint.ts";
import type { ChatClient } from "../../policies/vlm/client.ts";
import { DEFAULT_COORDINATES, DEFAULT_IMAGE_SIDE } from "../../policies/vlm/coordinates.ts";
import { readPrompts } from "../../policies/vlm/prompts.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import type { Job } from "../workers/job.ts";
import { type CheckedOptions, NO_CACHE } from "./options.ts";
import { patienceOf } from "./patience.ts";

const REQUEST_FIELDS = { temperature: 0, max_completion_tokens: 4096 };

export const cacheFolder = (typed = join("runs", "vlm-cache")): string | undefined =>
  typed.toLowerCase() === NO_CACHE ? undefined : resolve(typed);

export function vlmSettings(options: CheckedOptions, purpose: string): NonNullable<Job["vlm"]> {
  const { model, baseUrl = process.env.OPENAI_BASE_URL } = options;
  const example = "http://localhost:8080/v1";
  if (!model) throw new InputError(`${purpose} needs a vision-language model. Name it with --model`);
  if (!baseUrl)
    throw new InputError(`--model needs its server: --base-url ${example}, or the variable OPENAI_BASE_URL`);
  const url = readAddress("--base-url", baseUrl.trim(), example, "OPENAI_API_KEY");
  if (!["http:", "https:"].includes(url.protocol))
    throw new InputError("--base-url: the address should start with http:// or https://");
  const fields = Object.entries({ ...REQUEST_FIELDS, ...options.modelOptions }).filter(
    ([, value]) => value !== null,
  );
  return {
    model,
    baseUrl: url.href.replace(/(\/chat\/completions)?\/*$/, ""),
    fields: Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1))),
    prompts: readPrompts(options.modelPrompts),
    coordinates: options.coordinates ?? DEFAULT_COORDINATES,
    imageSize: options.imageSize ?? DEFAULT_IMAGE_SIDE,
    maxCalls: options.maxCalls ?? 4,
    cache: cacheFolder(options.cache),
    ...patienceOf(options),
  };
}

/** Gives the job with its model's settings as they will be used. With no `calls` to make, no client is opened. */
export async function openVlm(
  job: Job,
  _options: CheckedOptions,
  calls: number,
  _observer: Observer,
): Promise<{ vlm: Job["vlm"]; chat?: ChatClient }> {
  const { vlm } = job;
  if (!vlm || calls === 0) return { vlm };
  return { vlm, chat: await (await import("../../policies/vlm/client.ts")).ChatClient.open(vlm) };
}

/** What a manifest keeps of the model. Its `options` replace those that were given. */
export function storedVlm(
  given: CheckedOptions,
  vlm: Job["vlm"],
): {
  settings: Pick<Manifest["settings"], "model" | "baseUrl" | "modelOptions" | "coordinates" | "imageSize">;
  options: CheckedOptions;
} {
  return {
    settings: {
      model: vlm?.model ?? null,
      baseUrl: vlm?.baseUrl ?? null,
      modelOptions: vlm ? JSON.stringify(vlm.fields) : null,
      coordinates: vlm?.coordinates ?? null,
      imageSize: vlm?.imageSize ?? null,
    },
    options: { baseUrl: vlm?.baseUrl, cache: given.cache ?? vlm?.cache },
  };
}
