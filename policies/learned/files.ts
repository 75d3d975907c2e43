import { packageFile } from "../../sim/package-file.ts";

/** The model behind the name `learned`, in each role that has one. */
export const SHIPPED: Readonly<Record<string, string>> = {
  policy: packageFile("policies/learned.onnx"),
  verifier: packageFile("policies/verifier.onnx"),
  planner: packageFile("policies/planner.onnx"),
  grounding: packageFile("policies/detector.onnx"),
};
