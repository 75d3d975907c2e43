// The files that make up a JavaScript module, and whether it depends on more than they hold.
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
  /^(node:)?(child_process|cluster|dgram|http|http2|https|module|net|process|sqlite|tls|vm|worker_threads)$/;
/** Ways to read the network, a file or a variable, and imports of a name that is computed. The code has no spaces. */
const OUTSIDE_CALLS = new RegExp(
  [
    /\b(fetch|WebSocket)\b/,
    /\b(read(File|dir|link)(Sync)?|readSync|createReadStream|openAsBlob)\b|(?<=\.)read(Lines)?(?=\()/,
    /\bprocess(\.env\b|(?=\[))|(?<=\}=)process\b/,
    /\b(import|require)(?=\((?!"[^"]*"[,)]))/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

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
  const [folder, packages] = [dirname(resolve(path)), new Map<string, string>()];
  const bundle = await build({
    entryPoints: [resolve(path)],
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
  const outside =
    [...packages.keys()].sort()[0] ??
    imports.find((each) => OUTSIDE_BUILT_INS.test(each.path))?.path ??
    OUTSIDE_CALLS.exec(bundle.outputFiles[0].text)?.[0];
  return {
    files: [path, ...own.sort(), ...[...packages.values()].filter(Boolean).sort()],
    reachesOutside: outside && `it uses ${outside}`,
  };
}
