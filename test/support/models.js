import onnxProto from "onnx-proto";
import { newFile } from "./files.js";

const { ModelProto } = onnxProto.onnx;
const TYPES = { float32: 1, uint8: 2, int64: 7 };

const port = ([name, type, shape]) => ({
  name,
  type: {
    tensorType: {
      elemType: TYPES[type],
      shape: {
        dim: shape.map((size) => (typeof size === "string" ? { dimParam: size } : { dimValue: size })),
      },
    },
  },
});

/**
 * Writes a real ONNX model. It flattens its first input, and gives `input * weights + bias` in the output's shape.
 * `weights` has a row for each element of that input; without it they are 0. `padding` adds that many bytes.
 */
export function linearModel({
  inputs = [["position", "float32", ["N", 3]]],
  output = ["ee_delta", "float32", ["N", 1, 7]],
  weights,
  bias,
  padding = 0,
}) {
  const count = (shape) => shape.slice(1).reduce((a, b) => a * (typeof b === "string" ? 1 : b), 1);
  const [rows, columns] = [count(inputs[0][2]), count(output[2])];
  const floats = (name, dims, values) => ({ name, dims, dataType: TYPES.float32, floatData: values });
  const graph = {
    name: "linear",
    input: inputs.map(port),
    output: [port(output)],
    initializer: [
      floats("weights", [rows, columns], weights?.flat() ?? Array(rows * columns).fill(0)),
      floats("bias", [columns], bias ?? Array(columns).fill(0)),
      {
        name: "shape",
        dims: [output[2].length],
        dataType: TYPES.int64,
        int64Data: [-1, ...output[2].slice(1)],
      },
    ],
    node: [
      {
        opType: "Cast",
        input: [inputs[0][0]],
        output: ["floats"],
        attribute: [{ name: "to", type: 2, i: TYPES.float32 }],
      },
      { opType: "Flatten", input: ["floats"], output: ["flat"] },
      { opType: "Gemm", input: ["flat", "weights", "bias"], output: ["sums"] },
      { opType: "Reshape", input: ["sums", "shape"], output: [output[0]] },
    ],
  };
  return newFile(
    "model.onnx",
    ModelProto.encode({
      irVersion: 8,
      opsetImport: [{ version: 17 }],
      docString: " ".repeat(padding),
      graph,
    }).finish(),
  );
}
