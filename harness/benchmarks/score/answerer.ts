// The orchestrator's own parts, set up to answer a dataset's rows.

import { basename } from "node:path";
import type { VisualObservation } from "../../../policies/parts.ts";
import { urlWithoutKeys, withoutKeys } from "../../../policies/secrets.ts";
import { identifyFile } from "../../../policies/system/identify.ts";
import { isModel, partSpec } from "../../../policies/system/spec.ts";
import { checkModule, loadModule, userPlanner, userVerifier } from "../../../policies/system/user-module.ts";
import { type BoxedStep, type Query, type StepReader, Vlm } from "../../../policies/vlm/questions.ts";
import type { Observation } from "../../../scenes/observation.ts";
import { randomStream } from "../../../scenes/random.ts";
import { InputError } from "../../../sim/errors.ts";
import { sha256 } from "../../../sim/sha256.ts";
import { isStandardCamera } from "../../../sim/spec.ts";
import type { Observer } from "../../observer.ts";
import { type ModelSettings, ownCache, settle, settledAs, vlmSettings } from "../../run/setup/vlm.ts";
import type { ScoringSettings } from "./folder.ts";
import type { Parts, Scorer } from "./kinds.ts";
import { asksLearned, type CheckedScoreOptions } from "./options.ts";

export interface Session {
  /** New ones for each row. `queries` fills as they ask a model. */
  partsFor(id: string, readStep?: StepReader): { parts: Parts; queries: Query[] };
  /** The identity again, with the settings that were found by asking the server. */
  identity?: Answerer["identity"];
  /** Rows in flight at once. */
  lanes: number;
  /** Throws if no later row can be answered either. */
  check?(): void;
  close?(): void;
}

export interface Answerer {
  name: string;
  /** What its answers depend on. */
  identity: Record<string, unknown>;
  /** Why that does not prove that the system is the same, if it does not. */
  doubt?: string;
  /** The columns that it needs, other than the scorer's. */
  columns: string[];
  /** Whether it is given a row's marks, which come from true state. */
  getsMarks?: boolean;
  /** The same answerer, with the settings that an earlier scoring found by asking the server. */
  resuming?(kept: ScoringSettings): Answerer;
  /** `folder` is the scoring's own. */
  open(folder: string, observer: Observer): Promise<Session>;
}

/** Names first, and then a question for each box. */
async function decoupledPlan(vlm: Vlm, observation: VisualObservation): Promise<BoxedStep[] | undefined> {
  const steps = await vlm.steps(observation);
  for (const step of steps ?? []) Object.assign(step, await vlm.boxes(observation, step.subgoal, "object"));
  return steps;
}

function modelAnswerer(kind: Scorer, options: CheckedScoreOptions, planned: ModelSettings): Answerer {
  const { planning = "joint" } = options;
  const asksPlaces = kind.config === "grounded_plans";
  const identityOf = (vlm: ModelSettings): Answerer["identity"] => ({
    model: vlm.model,
    server: sha256(urlWithoutKeys(vlm.baseUrl)),
    modelOptions: withoutKeys(vlm.fields),
    prompts: vlm.prompts,
    imageSize: vlm.imageSize,
    ...(asksPlaces && { planning, coordinates: vlm.knowsCoordinates ? vlm.coordinates : null }),
  });
  return {
    name: planned.model,
    identity: identityOf(planned),
    doubt: `the model "${planned.model}" may have other weights by now`,
    columns: [],
    resuming: (kept) => modelAnswerer(kind, options, settledAs(planned, kept.modelOptions, kept.coordinates)),
    async open(folder, observer) {
      const { vlm: settings, chat: client } = await settle(
        { ...planned, cache: options.cache === undefined ? ownCache(folder) : planned.cache },
        !asksPlaces ? undefined : planning === "joint" ? "grounded-plan" : "object",
        observer,
      );
      return {
        identity: identityOf(settings),
        lanes: settings.maxCalls,
        partsFor(_, readStep) {
          const vlm = new Vlm((message) => client.ask(message), settings, readStep);
          const parts: Parts = {
            decompose: (observation) => vlm.decompose(observation),
            next: (observation) => vlm.next(observation),
            count: ({ observation, subgoal }) => vlm.count(observation, subgoal),
            groundedPlan: (observation) =>
              planning === "joint" ? vlm.steps(observation, "object") : decoupledPlan(vlm, observation),
            choose: (...question) => vlm.choose(...question),
          };
          return { parts, queries: vlm.queries };
        },
        check() {
          if (client.refusal) throw client.refusal;
        },
        close: () => client.close(),
      };
    },
  };
}

async function fileAnswerer(
  { givesMarks }: Scorer,
  role: "planner" | "verifier",
  path: string,
  isOnnx: boolean,
): Promise<Answerer> {
  const { hash, reachesOutside } = await identifyFile(path);
  const contextFor = (id: string): { random: () => number; controlHz: number } => ({
    random: randomStream(id, 0, role),
    controlHz: 20,
  });
  const onnx = isOnnx
    ? await (await import("../../../policies/onnx/verifier.ts")).openVerifier(path)
    : undefined;
  if (onnx?.needsMarks && !givesMarks)
    throw new InputError(
      `${path} takes marks, and a row has marks for only one subtask. Use score verification`,
    );
  const ownCameras = onnx?.cameras.filter((camera) => !isStandardCamera(camera)) ?? [];
  if (!onnx) await checkModule(role, path, contextFor(""));
  const module = onnx ? undefined : await loadModule(role, path);
  const partsFor: Session["partsFor"] = (id) => {
    const verifier = module ? userVerifier(module, contextFor(id)) : onnx;
    // A row has no robot state, depth or calibration to give.
    const decompose: Parts["decompose"] = async (observation) =>
      module && userPlanner(module, contextFor(id)).plan(observation as Observation);
    const parts: Parts = {
      decompose,
      next: async (observation) => (await decompose(observation))?.[0],
      perStep: verifier?.perStep,
      count: async (question) => verifier?.count(question),
    };
    return { parts, queries: [] };
  };
  return {
    name: basename(path),
    identity: { [role]: hash },
    doubt:
      reachesOutside && `the ${role} ${basename(path)} may depend on more than its code (${reachesOutside})`,
    columns: [
      ...(onnx?.needsMarks ? ["mark_point", "mark_box"] : []),
      ...ownCameras.map((name) => `image_${name}`),
    ],
    getsMarks: givesMarks && (onnx?.needsMarks ?? true),
    open: async () => ({ lanes: 1, partsFor }),
  };
}

export async function answererFor(kind: Scorer, options: CheckedScoreOptions): Promise<Answerer> {
  const { part } = kind;
  if (asksLearned(options)) return (await import("./learned.ts")).learnedAnswerer(kind, options);
  if (!part || !options[part]) return modelAnswerer(kind, options, vlmSettings(options, "score"));
  const spec = partSpec(part, options[part]);
  if (!spec.path)
    throw new InputError(`--${part} takes a file here. For a vision-language model, give --model`);
  return fileAnswerer(kind, part, spec.path, isModel(spec));
}
