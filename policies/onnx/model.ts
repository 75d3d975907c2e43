// The one place that loads ONNX Runtime.
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { InfrastructureError, InputError, messageOf } from "../../sim/errors.ts";
import { checkOutput, type ModelContract, type Port, readContract } from "./contract.ts";
import { AUTO_GPU_BYTES, type Device, modelFiles, type Provider } from "./devices.ts";

/** One observation's tensors, in the order of the contract's inputs. */
export type Feed = (Uint8Array | Float32Array)[];

/** We report a failure ourselves, once. */
const ONLY_FATAL_LOGS = 4;

const portOf = (value: InferenceSession.ValueMetadata): Port =>
  value.isTensor ? value : { name: value.name, type: "not a tensor", shape: [] };

/** ONNX Runtime's message, less the place in its own source and the failed assertion that it starts with. */
const causeOf = (thrown: unknown): string =>
  messageOf(thrown)
    .trim()
    .split("\n")[0]
    .replace(/^.* was false\. /, "");

const elements = (shape: number[]): number => shape.reduce((product, size) => product * size, 1);

/** A model that is loaded, checked, and has run once. Call `release` when done. */
export class Model {
  readonly contract: ModelContract;
  readonly provider: Provider;
  readonly #session: InferenceSession;

  private constructor(session: InferenceSession, provider: Provider) {
    this.#session = session;
    this.provider = provider;
    this.contract = readContract(session.inputMetadata.map(portOf), session.outputMetadata.map(portOf));
  }

  static async open(path: string, provider: Provider): Promise<Model> {
    let session: InferenceSession | undefined;
    try {
      // Workers already fill the cores, and one thread gives the same sums on any number of them.
      session = await InferenceSession.create(path, {
        executionProviders: [provider],
        intraOpNumThreads: 1,
        logSeverityLevel: ONLY_FATAL_LOGS,
      });
      const model = new Model(session, provider);
      const blank = model.contract.inputs.map(
        ({ form, shape }) => new (form === "bytes" ? Uint8Array : Float32Array)(elements(shape)),
      );
      await model.#runBatch(model.contract.batched && provider !== "cpu" ? [blank, blank] : [blank]);
      return model;
    } catch (thrown) {
      await session?.release();
      const context = thrown instanceof InputError ? "" : `ONNX Runtime cannot run it on ${provider}: `;
      throw new InputError(`${path}: ${context}${causeOf(thrown)}`);
    }
  }

  async #runBatch(feeds: readonly Feed[]): Promise<Float32Array[]> {
    const { inputs, actionSpace } = this.contract;
    const tensors = inputs.map(({ name, form, shape }, i) => {
      const size = elements(shape);
      const data = new (form === "bytes" ? Uint8Array : Float32Array)(feeds.length * size);
      for (const [n, feed] of feeds.entries()) data.set(feed[i], n * size);
      return [name, new Tensor(form === "bytes" ? "uint8" : "float32", data, [feeds.length, ...shape])];
    });
    const output = (await this.#session.run(Object.fromEntries(tensors), [actionSpace]))[actionSpace];
    checkOutput(actionSpace, feeds.length, { name: actionSpace, type: output.type, shape: output.dims });
    const size = output.size / feeds.length;
    return feeds.map((_, n) => (output.data as Float32Array).slice(n * size, (n + 1) * size));
  }

  /** A chunk of actions, end to end, for each feed. */
  async run(feeds: readonly Feed[]): Promise<Float32Array[]> {
    const chunks: Float32Array[] = [];
    try {
      for (const batch of this.contract.batched ? [feeds] : feeds.map((feed) => [feed]))
        chunks.push(...(await this.#runBatch(batch)));
    } catch (thrown) {
      throw new InfrastructureError(`inference on ${this.provider} failed: ${messageOf(thrown)}`);
    }
    return chunks;
  }

  release(): Promise<void> {
    return this.#session.release();
  }
}

/** The CUDA provider is a separate download, which the package's install script puts beside its own library. */
function cudaInstalled(): boolean {
  const root = dirname(createRequire(import.meta.url).resolve("onnxruntime-node/package.json"));
  return existsSync(
    join(root, "bin/napi-v6", process.platform, process.arch, "libonnxruntime_providers_cuda.so"),
  );
}

/** Opens a model on a device. `note` says which provider it got, and for `auto`, why. */
export async function openOnDevice(path: string, device: Device): Promise<{ model: Model; note: string }> {
  const bytes = modelFiles(path).reduce((sum, file) => sum + statSync(file).size, 0);
  const cpu = await Model.open(path, "cpu");
  if (device === "cpu") return { model: cpu, note: "cpu" };
  if (device === "auto" && bytes < AUTO_GPU_BYTES) {
    return {
      model: cpu,
      note: `cpu (auto: a ${(bytes / 1e6).toFixed(1)} MB model is too small to gain from a GPU)`,
    };
  }
  const providers: Provider[] =
    device === "auto" || device === "gpu" ? (cudaInstalled() ? ["cuda", "webgpu"] : ["webgpu"]) : [device];
  const failures: string[] = [];
  for (const provider of providers) {
    try {
      const model = await Model.open(path, provider);
      await cpu.release();
      const why = [
        ...(device === "auto" ? ["auto: the model is large and there is a GPU"] : []),
        ...failures,
      ].join("; ");
      return { model, note: why ? `${provider} (${why})` : provider };
    } catch (thrown) {
      failures.push(messageOf(thrown));
    }
  }
  if (device === "auto")
    return { model: cpu, note: `cpu (auto: no GPU could be used. ${failures.join("; ")})` };
  await cpu.release();
  throw new InputError(
    `--device ${device} cannot be used here. ${failures.join("; ")}. Check the GPU's driver, or use --device cpu`,
  );
}
