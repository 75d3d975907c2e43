// A model declares all that we need in its own graph: inputs by name, and the action space by its output's name.
import { type ImageSize, MAX_IMAGE_SIDE } from "../../sim/camera.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import { ACTION_SPACES, type ActionSpace, actionSize } from "../../sim/robot/action-spaces.ts";
import { CAMERA_NAMES } from "../../sim/spec.ts";

/** `joints` has a number for each joint of the model's own robot. A run checks that against its tasks. */
const STATE_SIZES = { position: 3, orientation: 4, joints: undefined, opening: 1, gripper: 1 } as const;
/** The names that a model may use in every task. */
const INPUT_NAMES = [
  ...CAMERA_NAMES,
  "prompt",
  ...CAMERA_NAMES.map((camera) => `${camera}_depth`),
  ...Object.keys(STATE_SIZES),
];

/** An input. `shape` leaves out the batch. */
export type ModelInput = { shape: number[] } & (
  | { form: "bytes" | "planes" | "depth"; name: string; camera: string; size: ImageSize }
  | { form: "state"; name: keyof typeof STATE_SIZES }
);

export interface ModelContract {
  inputs: ModelInput[];
  actionSpace: ActionSpace;
  /** Whether every input takes a batch of any size. */
  batched: boolean;
  /** How many joints it reads or drives, if any. An output whose shape is open tells this only once it has run. */
  jointCount?: number;
}

export const outputSize = ({ actionSpace, jointCount = 0 }: ModelContract): number =>
  actionSize(actionSpace, jointCount);

/** A graph's input or output. A string in `shape` is a size that the model leaves open. */
export interface Port {
  name: string;
  type: string;
  shape: readonly (number | string)[];
}

const isOneOf = <T extends string>(name: string, names: readonly T[]): name is T => names.includes(name as T);
const describe = ({ type, shape }: Omit<Port, "name">): string =>
  `${type} [${shape.map((size) => (size === "" ? "?" : size)).join(", ")}]`;
const takesOne = ([batch]: Port["shape"]): boolean => batch === 1 || typeof batch === "string";

const mismatch = (role: string, port: Port, expected: string): InputError =>
  new InputError(`${role} "${port.name}" should be ${expected}, but is ${describe(port)}`);

function imageSize(height: unknown, width: unknown): ImageSize | undefined {
  const fits = (side: unknown): side is number =>
    typeof side === "number" && side >= 1 && side <= MAX_IMAGE_SIDE;
  return fits(height) && fits(width) ? { width, height } : undefined;
}

export const howToName = (side: "input" | "output"): string =>
  `torch.onnx.export takes the names as ${side}_names, and docs/onnx.md says what each holds`;

/**
 * Reads a port as the input `name`. An image is named after its camera, and whether the tasks have that camera is
 * checked before a run.
 */
export function readInput(port: Port, name = port.name): ModelInput {
  const { type } = port;
  const shape = port.shape.slice(1) as number[];
  if (port.shape.length > 1 && !takesOne(port.shape)) {
    throw mismatch("input", port, "exported with an open batch size N (dynamic_axes), or a batch of 1");
  }
  const floats = type === "float32";
  const sides = `with H and W fixed and at most ${MAX_IMAGE_SIDE}`;
  if (isOneOf(name, Object.keys(STATE_SIZES) as (keyof typeof STATE_SIZES)[])) {
    const size =
      STATE_SIZES[name] ?? (typeof shape[0] === "number" && shape[0] > 0 ? shape[0] : "the number of joints");
    if (floats && shape.length === 1 && shape[0] === size) return { form: "state", name, shape };
    throw mismatch("input", port, `float32 [N, ${size}]`);
  }
  if (name.endsWith("_depth")) {
    const size = imageSize(shape[0], shape[1]);
    if (size && floats && shape.length === 2)
      return { form: "depth", name, camera: name.replace(/_depth$/, ""), shape, size };
    throw mismatch("input", port, `float32 [N, H, W], ${sides}`);
  }
  if (shape.length === 3 || INPUT_NAMES.includes(name)) {
    const bytes = type === "uint8" && shape[2] === 3;
    const size = bytes
      ? imageSize(shape[0], shape[1])
      : floats && shape[0] === 3 && imageSize(shape[1], shape[2]);
    const camera = name === "prompt" ? "main" : name;
    if (size && shape.length === 3) return { form: bytes ? "bytes" : "planes", name, camera, shape, size };
    throw mismatch("input", port, `uint8 [N, H, W, 3] or float32 [N, 3, H, W], ${sides}`);
  }
  throw new InputError(
    `unknown input "${name}", ${describe(port)}. ${suggest(name, INPUT_NAMES)} ${howToName("input")}`,
  );
}

/** Refuses a model whose names, types or shapes are not those of docs/onnx.md. */
export function readContract(inputs: readonly Port[], outputs: readonly Port[]): ModelContract {
  const contractInputs = inputs.map((port) => readInput(port));
  const spaces = ACTION_SPACES.filter((space) => outputs.some(({ name }) => name === space));
  if (spaces.length !== 1) {
    const found = outputs.map((port) => `"${port.name}", ${describe(port)}`).join("; ");
    throw new InputError(
      `exactly one output should be named for its action space (${ACTION_SPACES.join(", ")}), but the outputs are ${found}. ${howToName("output")}`,
    );
  }
  const batched = inputs.length > 0 && inputs.every(({ shape }) => typeof shape[0] === "string");
  const jointCount = contractInputs.find(({ name }) => name === "joints")?.shape[0];
  return { inputs: contractInputs, actionSpace: spaces[0], batched, jointCount };
}

/** Refuses what a model really gave for a batch. A graph may leave its output's shape open, so this needs a run. */
export function checkOutput(contract: ModelContract, batch: number, port: Port): void {
  const { type, shape } = port;
  const size = outputSize(contract);
  const fits =
    type === "float32" &&
    [2, 3].includes(shape.length) &&
    shape[0] === batch &&
    shape.at(-1) === size &&
    shape[1] !== 0;
  if (!fits)
    throw mismatch(
      "output",
      port,
      `float32 [${batch}, chunk, ${size}] or [${batch}, ${size}] for a batch of ${batch}`,
    );
}
