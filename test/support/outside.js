// Parts from outside npm. A test that needs a missing one is skipped with a message, except in CI.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import which from "which";
import { packageFile } from "../../sim/package-file.ts";
import { findChromium } from "../../sim/render/chromium/find.ts";

function need(context, found, what) {
  if (found) return found;
  if (process.env.TABLELOOP_REQUIRE_ALL) throw new Error(`${what} is missing`);
  console.warn(`Skipped "${context.task.name}": it needs ${what}`);
  return context.skip(`needs ${what}`);
}

export const needChromium = (context) => need(context, findChromium(), "Chromium on the PATH");

export const needRedis = (context) =>
  need(context, which.sync("redis-server", { nothrow: true }), "redis-server on the PATH");

const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

/** The environment in which ONNX Runtime's WebGPU provider runs in software. */
export const needSwiftShader = (context) =>
  need(
    context,
    existsSync(SWIFTSHADER) && { VK_ICD_FILENAMES: SWIFTSHADER },
    "Chromium's SwiftShader driver",
  );

function needModules(context, environment, modules) {
  const python = packageFile(`${environment}/bin/python`);
  const check = `import importlib.util as u; assert all(map(u.find_spec, ${JSON.stringify(modules)}))`;
  const found = spawnSync(python, ["-c", check]).status === 0;
  return need(context, found && python, `${modules.join(", ")} in ${environment} (see .ci/run)`);
}

/** The project's own Python, if it has these modules. */
export const needPython = (context, ...modules) => needModules(context, ".venv", modules);

export const needDatasetsPython = (context) =>
  needModules(context, ".venv-datasets", ["datasets", "lerobot"]);

export const needLibero = (context) => needModules(context, ".venv-libero", ["libero", "robosuite"]);
