// Chooses the provider for a model.
import { execFile } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError, messageOf } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import { BINARY_FOLDER } from "./binary.ts";
import { AUTO_GPU_BYTES, type Device, type Provider } from "./devices.ts";
import { modelFiles } from "./files.ts";
import { Model } from "./model.ts";

/** The CUDA provider is a separate download, which the package's install script puts beside its own library. */
const cudaInstalled = (): boolean => existsSync(join(BINARY_FOLDER, "libonnxruntime_providers_cuda.so"));

/** Tries a provider in another process. A driver that fails writes pages to stderr, and can crash. */
async function probe(provider: Provider): Promise<void> {
  await promisify(execFile)(process.execPath, [packageFile("dist/policies/onnx/probe.js"), provider]).catch(
    ({ stdout, signal }) => {
      throw new Error(`${provider}: ${String(stdout).trim() || `its driver crashed (${signal})`}`);
    },
  );
}

/** Opens a model on a device. `note` says which provider it got, and for `auto`, why. */
export async function openOnDevice(path: string, device: Device): Promise<{ model: Model; note: string }> {
  const bytes = (await modelFiles(path)).reduce((sum, file) => sum + statSync(file).size, 0);
  const cpu = await Model.open(path, "cpu");
  if (device === "cpu") return { model: cpu, note: "cpu" };
  if (device === "auto" && bytes < AUTO_GPU_BYTES) {
    return {
      model: cpu,
      note: `cpu (auto: a model under ${AUTO_GPU_BYTES / 1e6} MB is too small to gain from a GPU)`,
    };
  }
  const providers: Provider[] =
    device === "auto" || device === "gpu" ? (cudaInstalled() ? ["cuda", "webgpu"] : ["webgpu"]) : [device];
  const failures: string[] = [];
  for (const provider of providers) {
    try {
      await probe(provider);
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
    `--device ${device} cannot be used here. ${failures.join("; ")}. Check the GPU's driver (on Linux, libvulkan1 too), or use --device cpu`,
  );
}
