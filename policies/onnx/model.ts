import "./binary.ts";
import type { InferenceSession, Tensor as RuntimeTensor } from "onnxruntime-node";
import { InfrastructureError, InputError, messageOf } from "../../sim/errors.ts";
import { checkOutput, type ModelContract, type Port, readContract } from "./contract.ts";
import type { Provider } from "./devices.ts";

// Only after binary.ts has found the binary. A bundle would load a static import ahead of that check.
const runtime = await import("onnxruntime-node");

export const { Tensor } = runtime;
export type Tensor = RuntimeTensor;

/** One observation's tensors, in the order of the contract's inputs. */
export type Feed = (Uint8Array | Float32Array)[];

/**
 * A provider picks its kernels by shape, so an answer's last bits can depend on the size of its batch. A GPU
 * therefore always gets this many rows, padded if need be, and a CPU one. Larger batches gain a GPU little.
 */
const GPU_BATCH = 16;

/** We report a failure ourselves, once. */
const ONLY_FATAL_LOGS = 4;

export const portOf = (value: InferenceSession.ValueMetadata): Port =>
  value.isTensor ? value : { name: value.name, type: "not a tensor", shape: [] };

/** ONNX Runtime's message, less the place in its own source and the failed assertion that it starts with. */
export const causeOf = (thrown: unknown): string =>
  messageOf(thrown)
    .trim()
    .split("\n")[0]
    .replace(/^.* was false\. /, "");

const elements = (shape: number[]): number => shape.reduce((product, size) => product * size, 1);

const blankFeed = ({ inputs }: ModelContract, rows: number): Feed =>
  inputs.map(({ form, shape }) => new (form === "bytes" ? Uint8Array : Float32Array)(rows * elements(shape)));

/** Workers already fill the cores, and one thread gives the same sums on any number of them. */
export const createSession = (path: string, provider: Provider): Promise<InferenceSession> =>
  runtime.InferenceSession.create(path, {
    executionProviders: [provider],
    intraOpNumThreads: 1,
    logSeverityLevel: ONLY_FATAL_LOGS,
  });

/** A model that is loaded, checked, and has run once. Call `release` when done. */
export class Model {
  readonly contract: ModelContract;
  readonly provider: Provider;
  /** The most feeds that `run` takes at once. */
  readonly batchSize: number;
  readonly #session: InferenceSession;
  /** Filled anew for each batch. */
  readonly #batch: Feed;

  private constructor(session: InferenceSession, provider: Provider) {
    this.#session = session;
    this.provider = provider;
    this.contract = readContract(session.inputMetadata.map(portOf), session.outputMetadata.map(portOf));
    this.batchSize = this.contract.batched && provider !== "cpu" ? GPU_BATCH : 1;
    this.#batch = blankFeed(this.contract, this.batchSize);
  }

  static async open(path: string, provider: Provider): Promise<Model> {
    let session: InferenceSession | undefined;
    try {
      session = await createSession(path, provider);
      const model = new Model(session, provider);
      await model.#runBatch([blankFeed(model.contract, 1)]);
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
      const data = this.#batch[i].fill(0, feeds.length * size);
      for (const [n, feed] of feeds.entries()) data.set(feed[i], n * size);
      return [name, new Tensor(form === "bytes" ? "uint8" : "float32", data, [this.batchSize, ...shape])];
    });
    const output = (await this.#session.run(Object.fromEntries(tensors), [actionSpace]))[actionSpace];
    if (actionSpace.startsWith("joint_"))
      this.contract.jointCount ??= Math.max(1, (output.dims.at(-1) ?? 0) - 1);
    checkOutput(this.contract, this.batchSize, { name: actionSpace, type: output.type, shape: output.dims });
    const size = output.size / this.batchSize;
    return feeds.map((_, n) => (output.data as Float32Array).slice(n * size, (n + 1) * size));
  }

  /** A chunk of actions, end to end, for each feed. A call must end before the next begins. */
  run(feeds: readonly Feed[]): Promise<Float32Array[]> {
    return this.#runBatch(feeds).catch((thrown) => {
      throw new InfrastructureError(`inference on ${this.provider} failed: ${messageOf(thrown)}`);
    });
  }

  release(): Promise<void> {
    return this.#session.release();
  }
}
