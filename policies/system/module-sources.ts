// The files that make up a JavaScript module, and whether it depends on more than they hold.
import { realpath } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import type { Plugin } from "esbuild";

export interface ModuleSources {
  /** The module's own file, and then all that it imports, at any depth. */
  files: string[];
  /** How it can depend on something that no hash covers, if it can, as in `it uses fetch`. */
  reachesOutside?: string;
}

const OUTSIDE_BUILT_INS =
  /^(node:)?(child_process|cluster|dgram|http|http2|https|module|net|sqlite|tls|vm|worker_threads)$/;
/** Ways to read a file or the network, and imports of a name that is computed. A bundle has `__require` for `require`. */
const OUTSIDE_CALLS =
  /\b(fetch|WebSocket|EventSource|readFile|readFileSync|readSync|createReadStream)\b|(?<=\b|__)(import|require)(?=\((?!\)|"[^"]*"[,)]))/;
/** Any use of `process` but these can read a variable, an argument or a built-in module. */
const OUTSIDE_PROCESS =
  /\bprocess\b(?!\.(abort|exit|hrtime|kill|memoryUsage|nextTick|on|once|pid|stderr|stdout)\b)(\.\w+)?/;
/** These are common words, so they count only in a module that imports `fs`. One that only writes a log stays identified. */
const FILE_SYSTEM = /^(node:)?fs(\/promises)?$/;
const FILE_READS = /\b(glob|open|opendir|read|readdir|readlink|readv|realpath)(Sync|AsBlob)?\b/;

/** A package is not followed: it may be large or native. Its entry file stands for it. */
const stopAtPackages = (packages: Map<string, string>): Plugin => ({
  name: "stop-at-packages",
  setup(build) {
    build.onResolve({ filter: /^[^./#]/ }, async ({ path: name, pluginData, kind, resolveDir }) => {
      if (pluginData || kind === "entry-point" || isBuiltin(name)) return undefined;
      const { path } = await build.resolve(name, { kind, resolveDir, pluginData: true });
      if (path && !/[\\/]node_modules[\\/]/.test(path)) return undefined;
      packages.set(name, path);
      return { external: true };
    });
  },
});

export async function moduleSources(path: string): Promise<ModuleSources> {
  const { build } = await import("esbuild");
  // Node, too, finds a module's imports from where its links lead.
  const entry = await realpath(path);
  const [folder, packages] = [dirname(entry), new Map<string, string>()];
  const bundle = await build({
    entryPoints: [entry],
    absWorkingDir: folder,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    // Node looks for neither the condition `module` nor a tsconfig.json.
    conditions: [],
    tsconfigRaw: {},
    treeShaking: false,
    ignoreAnnotations: true,
    minifyWhitespace: true,
    legalComments: "none",
    logLevel: "silent",
    plugins: [stopAtPackages(packages)],
  }).catch(() => undefined);
  if (!bundle) return { files: [path], reachesOutside: "its imports cannot all be followed" };

  const { inputs, outputs } = bundle.metafile;
  const [{ entryPoint, imports }] = Object.values(outputs);
  // A JSON import is listed with its attributes after the path.
  const own = Object.keys(inputs)
    .filter((name) => name !== entryPoint)
    .map((name) => resolve(folder, name.replace(/ with \{.*\}$/, "")));
  const [{ text }] = bundle.outputFiles;
  const usesFiles = imports.some((each) => FILE_SYSTEM.test(each.path));
  const outside =
    [...packages.keys()].sort()[0] ??
    imports.find((each) => OUTSIDE_BUILT_INS.test(each.path))?.path ??
    OUTSIDE_CALLS.exec(text)?.[0] ??
    OUTSIDE_PROCESS.exec(text)?.[0] ??
    (usesFiles ? FILE_READS.exec(text)?.[0] : undefined);
  return {
    files: [path, ...own.sort(), ...[...packages.values()].filter(Boolean).sort()],
    reachesOutside: outside && `it uses ${outside}`,
  };
}
