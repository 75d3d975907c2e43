// A vision-language model's settings: read from the options, completed by its server, and stored in the manifest.
import { join, resolve } from "node:path";
import { readAddress } from "../../../policies/endpoint.ts";
import { urlWithoutKeys, withoutKeys } from "../../../policies/secrets.ts";
import { activeRoles, type SystemSpec } from "../../../policies/system/spec.ts";
import type { PlaceQuestion } from "../../../policies/vlm/calibration.ts";
import type { ChatClient } from "../../../policies/vlm/client.ts";
import { COORDINATES, DEFAULT_COORDINATES, DEFAULT_IMAGE_SIDE } from "../../../policies/vlm/coordinates.ts";
import { baseOf } from "../../../policies/vlm/endpoint-keys.ts";
import { readAgentPrompts, readPrompts } from "../../../policies/vlm/prompts.ts";
import { fieldsAsBefore, requestFields } from "../../../policies/vlm/request-fields.ts";
import type { Manifest } from "../../../results/store/manifest.ts";
import { isRun, readManifest } from "../../../results/store/run-folder.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Job } from "../../workers/job.ts";
import { type CheckedOptions, NO_CACHE } from "./options.ts";
import { timeoutsOf } from "./timeouts.ts";

export type ModelSettings = NonNullable<Job["vlm"]>;

/** Where a run, a scoring or a group of runs keeps its model's answers, unless `--cache` says otherwise. */
export const ownCache = (folder: string): string => resolve(join(folder, "cache"));

export const cacheFolder = (typed: string | undefined): string | undefined =>
  typed === undefined || typed.toLowerCase() === NO_CACHE ? undefined : resolve(typed);

export function vlmSettings(options: CheckedOptions, purpose: string): ModelSettings {
  const { model, baseUrl = process.env.OPENAI_BASE_URL } = options;
  const example = "http://localhost:8080/v1";
  if (!model) throw new InputError(`${purpose} needs a vision-language model. Name it with --model`);
  if (!baseUrl)
    throw new InputError(`--model needs its server: --base-url ${example}, or the variable OPENAI_BASE_URL`);
  const url = readAddress("--base-url", baseUrl.trim(), example, "OPENAI_API_KEY");
  if (!["http:", "https:"].includes(url.protocol))
    throw new InputError("--base-url: the address should start with http:// or https://");
  return {
    model,
    baseUrl: baseOf(url),
    ...requestFields(options.modelOptions),
    prompts: readPrompts(options.modelPrompts),
    coordinates: options.coordinates ?? DEFAULT_COORDINATES,
    knowsCoordinates: options.coordinates !== undefined,
    imageSize: options.imageSize ?? DEFAULT_IMAGE_SIDE,
    ...(options.agent && { agent: agentSettings(options) }),
    maxCalls: options.maxCalls ?? 4,
    cache: cacheFolder(options.cache),
    ...timeoutsOf(options),
  };
}

/** A pick and place takes about 12 calls. A hundred calls come to about half a million tokens, as each sends the words so far. */
const [AGENT_CALLS, AGENT_TOKENS] = [100, 1_000_000];

const agentSettings = (options: CheckedOptions): NonNullable<ModelSettings["agent"]> => ({
  prompts: readAgentPrompts(options.modelPrompts),
  maxCalls: options.agentCalls ?? AGENT_CALLS,
  maxTokens: options.agentTokens ?? AGENT_TOKENS,
});

/** When resuming, fills in the settings that the options leave open with the values found at the run's start. */
export function settledAs(vlm: ModelSettings, fields: unknown, coordinates: unknown): ModelSettings {
  const found = COORDINATES.find((name) => name === coordinates);
  return {
    ...vlm,
    ...fieldsAsBefore(vlm, Object(fields)),
    ...(found && !vlm.knowsCoordinates && { coordinates: found, knowsCoordinates: true }),
  };
}

/** Opens a client and finds which request fields the server accepts, and for a `question` the model's coordinates. */
export async function settle(
  planned: ModelSettings,
  question: PlaceQuestion | undefined,
  observer: Observer,
): Promise<{ vlm: ModelSettings; chat: ChatClient }> {
  const chat = await (await import("../../../policies/vlm/client.ts")).ChatClient.open(planned);
  const vlm = { ...planned, fields: chat.fields, untried: [] };
  if ("temperature" in planned.fields && !("temperature" in vlm.fields))
    observer.onNote?.(`${vlm.model} refuses a temperature of 0, so it samples at its own`);
  if (!question || vlm.knowsCoordinates) return { vlm, chat };
  const { findCoordinates } = await import("../../../policies/vlm/calibration.ts");
  const coordinates = await findCoordinates((message) => chat.askUncached(message), vlm, question).catch(
    (thrown) => {
      chat.close();
      throw thrown;
    },
  );
  observer.onNote?.(
    `${vlm.model} writes places as ${coordinates}, by a trial on pictures with known answers`,
  );
  return { vlm: { ...vlm, coordinates, knowsCoordinates: true }, chat };
}

function placeQuestion(system: SystemSpec): PlaceQuestion | undefined {
  const { policy, planner, grounding } = system;
  if (policy.type === "agent") return "object";
  if (!activeRoles(system).includes("grounding")) return undefined;
  if (grounding.type === "vlm") return "object";
  if (grounding.type !== "joint") return undefined;
  return planner.type === "vlm" ? "plan" : planner.type === "vlm-next" ? "next-subgoal" : undefined;
}

/** Finds the settings for a queue's workers. An unreachable server is an error only if the coordinates are unknown. */
async function settleForWorkers(
  planned: ModelSettings,
  question: PlaceQuestion | undefined,
  observer: Observer,
): Promise<ModelSettings> {
  try {
    const { vlm, chat } = await settle(planned, question, observer);
    chat.close();
    return vlm;
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    if (!question || planned.knowsCoordinates) return { ...planned, untried: [] };
    throw new InputError(
      `${thrown.message} (With --queue, this machine tries the model unless --coordinates is given.)`,
    );
  }
}

/** Returns the model's final settings, and an open client if there are `calls` to make. */
export async function openVlm(
  job: Job,
  { out, cache, queue }: CheckedOptions,
  calls: number,
  observer: Observer,
): Promise<{ vlm: Job["vlm"]; chat?: ChatClient }> {
  if (!job.vlm) return { vlm: undefined };
  const own = { ...job.vlm, ...(out !== undefined && cache === undefined && { cache: ownCache(out) }) };
  const earlier = out !== undefined && isRun(out) ? readManifest(out).settings : undefined;
  const vlm = earlier?.modelOptions
    ? settledAs(own, JSON.parse(earlier.modelOptions), earlier.coordinates)
    : own;
  const question = placeQuestion(job.system);
  if (calls > 0) return settle(vlm, question, observer);
  return { vlm: queue && !earlier ? await settleForWorkers(vlm, question, observer) : vlm };
}

/** The model's entries in the manifest. The returned `options` override the user's, and have API keys removed. */
export function storedVlm(vlm: Job["vlm"]): {
  settings: Pick<
    Manifest["settings"],
    "model" | "baseUrl" | "modelOptions" | "coordinates" | "imageSize" | "agentCalls" | "agentTokens"
  >;
  options: CheckedOptions;
} {
  const baseUrl = vlm && urlWithoutKeys(vlm.baseUrl);
  return {
    settings: {
      model: vlm?.model ?? null,
      baseUrl: baseUrl ?? null,
      modelOptions: vlm ? JSON.stringify(withoutKeys(vlm.fields)) : null,
      coordinates: vlm?.knowsCoordinates ? vlm.coordinates : null,
      imageSize: vlm?.imageSize ?? null,
      ...(vlm?.agent && { agentCalls: vlm.agent.maxCalls, agentTokens: vlm.agent.maxTokens }),
    },
    options: { baseUrl },
  };
}
