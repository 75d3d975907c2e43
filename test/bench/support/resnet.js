// ONNX policies on the main camera at 224 px, which sweep the hand to and fro whatever they see.
import onnxProto from "onnx-proto";
import { randomStream } from "../../../dist/scenes/random.js";

const [FLOAT, BYTE, LONG] = [1, 2, 7];
const [INT, INTS] = [2, 7];
const CHUNK = [1, 1, -1, -1].flatMap((sign) => [0, 0.02 * sign, 0, 0, 0, 0, -1]);
const ACTIONS = [CHUNK.length / 7, 7];

const port = (name, elemType, shape) => ({
  name,
  type: {
    tensorType: { elemType, shape: { dim: [{ dimParam: "N" }, ...shape.map((dimValue) => ({ dimValue }))] } },
  },
});

/** `backbone` leads from an image to features, and gives their name and number. */
function policy(backbone) {
  const [nodes, initializer] = [[], []];
  const random = randomStream("resnet", 0, "weights");
  const node = (opType, input, attributes = {}, output = `value${nodes.length}`) => {
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value },
    );
    nodes.push({ opType, input, output: [output], attribute });
    return output;
  };
  const constant = (dims, dataType, values) => {
    const name = `constant${initializer.length}`;
    initializer.push({ name, dims, dataType, rawData: new Uint8Array(values.buffer) });
    return name;
  };
  const weights = (dims, most) => {
    const length = dims.reduce((a, b) => a * b);
    return constant(
      dims,
      FLOAT,
      Float32Array.from({ length }, () => most * (2 * random() - 1)),
    );
  };
  const [features, count] = backbone({ node, weights, image: node("Cast", ["main"], { to: FLOAT }) });
  const bias = constant([CHUNK.length], FLOAT, Float32Array.from(CHUNK));
  const flat = node("Gemm", [node("Tanh", [features]), weights([count, CHUNK.length], 1e-6), bias]);
  node("Reshape", [flat, constant([3], LONG, BigInt64Array.from([-1, ...ACTIONS], BigInt))], {}, "ee_delta");
  return onnxProto.onnx.ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }],
    graph: {
      name: "policy",
      input: [port("main", BYTE, [224, 224, 3])],
      output: [port("ee_delta", FLOAT, ACTIONS)],
      node: nodes,
      initializer,
    },
  }).finish();
}

/** ResNet-18 with random weights, as it is once its normalisations are folded into its convolutions. It has 64 `channels` at first. */
export const resnet = (channels = 64) =>
  policy(({ node, weights, image }) => {
    const conv = (input, from, to, size, stride) =>
      node("Conv", [input, weights([to, from, size, size], Math.sqrt(3 / from) / size), weights([to], 0.1)], {
        strides: [stride, stride],
        pads: Array(4).fill(size >> 1),
      });
    const relu = (input) => node("Relu", [input]);
    const stem = relu(conv(node("Transpose", [image], { perm: [0, 3, 1, 2] }), 3, channels, 7, 2));
    let value = node("MaxPool", [stem], { kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1] });
    let from = channels;
    for (const to of [1, 1, 2, 2, 4, 4, 8, 8].map((times) => times * channels)) {
      const stride = to / from;
      const branch = conv(relu(conv(value, from, to, 3, stride)), to, to, 3, 1);
      value = relu(node("Add", [branch, stride === 1 ? value : conv(value, from, to, 1, stride)]));
      from = to;
    }
    return [node("Flatten", [node("GlobalAveragePool", [value])]), from];
  });

/** The same input and actions, for next to no work. */
export const weightless = () =>
  policy(({ node, image }) => [node("ReduceMean", [node("Flatten", [image])], { axes: [1] }), 1]);
