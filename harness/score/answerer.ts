// The orchestrator's own parts, set up to answer a dataset's rows.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { modelFiles } from "../../policies/onnx/devices.ts";
import type { Observation } from "../../policies/parts.ts";
import { partSpec } from "../../policies/system/spec.ts";
import { checkModule, loadModule, userPlanner, userVerifier } from "../../policies/system/user-module.ts";
import { type Query, Vlm } from "../../policies/vlm/questions.ts";
import type { Kind, Parts } from "../../results/scores/kinds.ts";
import { randomStream } from "../../scenes/random.ts";
import { InputError } from "../../sim/errors.ts";
import { vlmSettings } from "../setup/job.ts";
import type { CheckedScoreOptions } from "./options.ts";

export interface Session {
  /** New ones for each row. `queries` fills as they ask a model. */
  partsFor(id: string): { parts: Parts; queries: Query[] };
  /** Rows in flight at once. */
  lanes: number;
  /** Throws if no later row can be answered either. */
  check?(): void;
  close?(): void;
}

export interface Answerer {
  /** All that its answers depend on. */
  identity: Record<string, unknown>;
  /** That it needs, beside the kind's own. */
  columns: string[];
  open(): Promise<Session>;
}

function modelAnswerer(options: CheckedScoreOptions): Answerer {
  const settings = vlmSettings(options, "score");
  const { model, fields, prompts, imageSize, maxCalls } = settings;
  return {
    identity: { model, modelOptions: fields, prompts, imageSize },
    columns: [],
    async open() {
      const client = await (await import("../../policies/vlm/client.ts")).ChatClient.open(settings);
      return {
        lanes: maxCalls,
        partsFor() {
          const vlm = new Vlm((message) => client.ask(message), settings);
          const parts: Parts = {
            decompose: (sight) => vlm.decompose(sight),
            next: (sight) => vlm.next(sight),
            count: ({ observation, subgoal }) => vlm.count(observation, subgoal),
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

async function fileAnswerer(role: Kind["part"], path: string, isOnnx: boolean): Promise<Answerer> {
  const hash = createHash("sha256");
  for (const file of modelFiles(path)) hash.update(readFileSync(file));
  const contextFor = (id: string): { random: () => number; controlHz: number } => ({
    random: randomStream(id, 0, role),
    controlHz: 20,
  });
  const onnx = isOnnx
    ? await (await import("../../policies/onnx/verifier.ts")).openVerifier(path)
    : undefined;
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
      count: async (question) => verifier?.count(question),
    };
    return { parts, queries: [] };
  };
  return {
    identity: { [role]: hash.digest("hex") },
    columns: onnx?.needsMarks ? ["mark_point", "mark_box"] : [],
    open: async () => ({ lanes: 1, partsFor }),
  };
}

export async function answererFor({ part }: Kind, options: CheckedScoreOptions): Promise<Answerer> {
  if (!options[part]) return modelAnswerer(options);
  const { type, path } = partSpec(part, options[part]);
  if (!path) throw new InputError(`--${part} takes a file here. For a vision-language model, give --model`);
  return fileAnswerer(part, path, type === "onnx");
}
