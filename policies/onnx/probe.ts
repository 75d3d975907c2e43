// node probe.js PROVIDER exits 1, with the cause on stdout, if the provider cannot be used on this machine.
import { packageFile } from "../../sim/package-file.ts";
import type { Provider } from "./devices.ts";
import { causeOf, createSession } from "./model.ts";

try {
  const session = await createSession(packageFile("policies/learned.onnx"), process.argv[2] as Provider);
  await session.release();
} catch (thrown) {
  console.log(causeOf(thrown));
  process.exitCode = 1;
}
