// The orchestrator's own parts, set up to answer a dataset's rows.
import { basename } from "node:path";
import type { Observation, Sight } from "../../policies/parts.ts";
import { identifyFile } from "../../policies/system/identify.ts";
import { isModel, partSpec } from "../../policies/system/spec.ts";
import { checkModule, loadModule, userPlanner, userVerifier } from "../../policies/system/user-module.ts";
import { type BoxedStep, type Query, type StepReader, Vlm } from "../../policies/vlm/questions.ts";
import { sha256 } from "../../results/record.ts";
import type { Kind, Parts } from "../../results/scores/kinds.ts";
import { randomStream } from "../../scenes/random.ts";
import { InputError } from "../../sim/errors.ts";
import { vlmSettings } from "../setup/vlm.ts";
import type { CheckedScoreOptions } from "./options.ts";

export interface Session {
  /** New ones for each row. `queries` fills as they ask a model. */
  partsFor(id: string, readStep?: StepReader): { parts: Parts; queries: Query[] };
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
  /** Whether that is all. A module can read any other file. */
  identified: boolean;
  /** That it needs, beside the kind's own. */
  columns: string[];
  open(): Promise<Session>;
}

/** Names first, and then a question for each box. */
async function decoupledPlan(vlm: Vlm, sight: Sight): Promise<BoxedStep[] | undefined> {
  const steps = await vlm.steps(sight);
  for (const step of steps ?? []) Object.assign(step, await vlm.boxes(sight, step.subgoal, "thing"));
  return steps;
}

function modelAnswerer({ config }: Kind, options: CheckedScoreOptions): Answerer {
  const { planning = "joint" } = options;
  const settings = vlmSettings(options, "score");
  const { model, baseUrl, fields, prompts, imageSize, coordinates, maxCalls } = settings;
  return {
    name: model,
    identity: {
      model,
      server: sha256(baseUrl),
      modelOptions: fields,
      prompts,
      imageSize,
      ...(config === "grounded_plans" && { planning, coordinates }),
    },
    identified: true,
    columns: [],
    async open() {
      const client = await (await import("../../policies/vlm/client.ts")).ChatClient.open(settings);
      return {
        lanes: maxCalls,
        partsFor(_, readStep) {
          const vlm = new Vlm((message) => client.ask(message), settings, readStep);
          const parts: Parts = {
            decompose: (sight) => vlm.decompose(sight),
            next: (sight) => vlm.next(sight),
            count: ({ observation, subgoal }) => vlm.count(observation, subgoal),
            groundedPlan: (sight) =>
              planning === "joint" ? vlm.steps(sight, "thing") : decoupledPlan(vlm, sight),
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
  { givesMarks }: Kind,
  role: "planner" | "verifier",
  path: string,
  isOnnx: boolean,
): Promise<Answerer> {
  const { hash } = await identifyFile(path);
  const contextFor = (id: string): { random: () => number; controlHz: number } => ({
    random: randomStream(id, 0, role),
    controlHz: 20,
  });
  const onnx = isOnnx
    ? await (await import("../../policies/onnx/verifier.ts")).openVerifier(path)
    : undefined;
  if (onnx?.needsMarks && !givesMarks)
    throw new InputError(
      `${path} takes marks, and a row has marks for only one subtask. Use score verification`,
    );
  if (!onnx) await checkModule(role, path, contextFor(""));
  const module = onnx ? undefined : await loadModule(role, path);
  const partsFor: Session["partsFor"] = (id) => {
    const verifier = module ? userVerifier(module, contextFor(id)) : onnx;
    // A row has no robot state, depth or calibration to give.
    const decompose: Parts["decompose"] = async (sight) =>
      module && userPlanner(module, contextFor(id)).plan(sight as Observation);
    const parts: Parts = {
      decompose,
      next: async (sight) => (await decompose(sight))?.[0],
      perStep: verifier?.perStep,
      count: async (question) => verifier?.count(question),
    };
    return { parts, queries: [] };
  };
  return {
    name: basename(path),
    identity: { [role]: hash },
    identified: isOnnx,
    columns: onnx?.needsMarks ? ["mark_point", "mark_box"] : [],
    open: async () => ({ lanes: 1, partsFor }),
  };
}

export async function answererFor(kind: Kind, options: CheckedScoreOptions): Promise<Answerer> {
  const { part } = kind;
  if (!part || !options[part]) return modelAnswerer(kind, options);
  const spec = partSpec(part, options[part]);
  if (!spec.path)
    throw new InputError(`--${part} takes a file here. For a vision-language model, give --model`);
  return fileAnswerer(kind, part, spec.path, isModel(spec));
}
