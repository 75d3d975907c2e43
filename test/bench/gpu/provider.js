import { openOnDevice } from "../../../dist/policies/onnx/open.js";
import { InputError } from "../../../dist/sim/errors.js";
import { packageFile } from "../../../dist/sim/package-file.js";
import { Unprepared } from "../peers/unprepared.js";

/** The provider that `--device gpu` takes here. */
export async function gpuProvider() {
  const { model } = await openOnDevice(packageFile("policies/learned.onnx"), "gpu").catch((thrown) => {
    throw thrown instanceof InputError ? new Unprepared(thrown.message) : thrown;
  });
  await model.release();
  return model.provider;
}
