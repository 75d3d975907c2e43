// Refuses an output path that would overwrite an input or stored results. Commands check this before they start work.
import {
  type BigIntStats,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { DATA, MARK, PAGE, EPISODES as REPORT_EPISODES, SCRIPT, STYLES } from "../results/report/html.ts";
import { isLock } from "../results/store/lock.ts";
import { EPISODES, MANIFEST } from "../results/store/run-folder.ts";
import { PARTIAL_ENDING } from "../sim/atomic.ts";
import { InputError } from "../sim/errors.ts";
import { CONFIGS } from "./benchmarks/datasets/columns.ts";

/** A kind of folder that tableloop writes, with the entries that it owns there and a test that recognises it. */
interface Store {
  what: string;
  entries: readonly string[];
  holds(folder: string): boolean;
}

const has = (folder: string, ...names: string[]): boolean =>
  names.every((name) => existsSync(join(folder, name)));
const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const hasParquet = (path: string): boolean =>
  isFolder(path) && readdirSync(path).some((name) => name.endsWith(".parquet"));

const RUN: Store = {
  what: "run",
  entries: [
    MANIFEST,
    EPISODES,
    "records",
    "assets",
    "frames",
    "overview.png",
    "comparison.json",
    "cache",
    "report",
    "blame",
  ],
  holds: (folder) => has(folder, MANIFEST, EPISODES),
};

const STORES: Store[] = [
  RUN,
  { what: "folder of nights", entries: ["baseline.json"], holds: (folder) => has(folder, "baseline.json") },
  {
    what: "dataset",
    entries: ["readme.md", ...Object.keys(CONFIGS)],
    holds: (folder) => Object.keys(CONFIGS).some((config) => hasParquet(join(folder, config))),
  },
  {
    what: "dataset",
    entries: ["readme.md", "data", "meta", "videos"],
    holds: (folder) => has(folder, "meta/info.json"),
  },
  {
    what: "scoring",
    entries: ["scoring.json", "answers.jsonl", "cache"],
    holds: (folder) => has(folder, "scoring.json"),
  },
  {
    what: "report",
    entries: [PAGE, DATA, SCRIPT, STYLES, REPORT_EPISODES],
    holds: (folder) => has(folder, PAGE, DATA) && readFileSync(join(folder, PAGE), "utf8").includes(MARK),
  },
];

/** The real path that a write to `path` would reach after following symbolic links, even if it does not exist yet. */
function realTarget(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const parent = realTarget(dirname(path));
  const here = join(parent, basename(path));
  if (!isFolder(parent) || !lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink()) return here;
  // This throws for a loop of links.
  statSync(here, { throwIfNoEntry: false });
  return realTarget(resolve(parent, readlinkSync(here)));
}

/** Ignores letter case, as the file systems of macOS and Windows do. */
const isWithin = (path: string, folder: string): boolean =>
  (path + sep).toLowerCase().startsWith((folder + sep).toLowerCase());

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

function checkParents(flag: string, typed: string, path: string): void {
  const found = nearestExisting(dirname(path));
  if (!isFolder(found))
    throw new InputError(
      `--${flag}: ${found} is a file, so it cannot hold ${typed}. Give a path in a folder`,
    );
}

/** Refuses a path in an entry that tableloop owns, unless it is `allowed`. `newRun` is about to become a run folder. */
function checkStores(
  flag: string,
  typed: string,
  path: string,
  allowed: readonly string[],
  newRun?: string,
): void {
  for (let entry = path; dirname(entry) !== entry; entry = dirname(entry)) {
    const [folder, name] = [dirname(entry), basename(entry).toLowerCase()];
    if (allowed.includes(name)) continue;
    const isWorking = name.endsWith(PARTIAL_ENDING) || isLock(basename(entry));
    const store = STORES.find(
      (each) =>
        (isWorking || each.entries.includes(name)) &&
        ((each === RUN && folder.toLowerCase() === newRun?.toLowerCase()) || each.holds(folder)),
    );
    if (store)
      throw new InputError(
        `--${flag}: ${typed} cannot be written, as ${basename(entry)} belongs to the ${store.what} in ${folder}. Choose another path`,
      );
  }
}

/** Checks `--out`. A run's blame/ is allowed, as it holds runs with their own checks, and report/ if `owns` says so. */
export function checkOutFolder(out: string | undefined, owns?: "report"): void {
  if (out === undefined) return;
  const path = realTarget(out);
  checkStores("out", out, path, ["blame", ...(owns ? [owns] : [])]);
  checkParents("out", out, path);
  if (existsSync(path) && !isFolder(path)) throw new InputError(`${out} is a file. Choose another --out`);
}

const TEXT_ENDINGS = ["", ".txt", ".log"];

/** An existing file is replaced only if its name says that it is an output of the same kind. */
const ENDINGS = {
  markdown: [".md", ".markdown", ...TEXT_ENDINGS],
  junit: [".xml", ...TEXT_ENDINGS],
  csv: [".csv", ...TEXT_ENDINGS],
  video: [".mp4", ".gif", ".webp"],
  picture: [".png"],
  out: [".png"],
};
export type FileFlag = keyof typeof ENDINGS;

export const isSameFile = <T extends Stats | BigIntStats>(a: T, b: T | undefined): boolean =>
  a.dev === b?.dev && a.ino === b.ino;

/** A larger file is not read: no report is this big, so it may be a model's weights under any name. */
const MOST_TEXT_BYTES = 64e6;

function whyNotOverwrite(flag: FileFlag, path: string, inputs: readonly string[]): string | undefined {
  const stats = statSync(path);
  const ending = extname(path).toLowerCase();
  if (inputs.some((input) => existsSync(input) && isSameFile(stats, statSync(input))))
    return "is an input of this command";
  if (stats.nlink > 1) return "is a hard link, so another file would change with it";
  if (stats.size === 0) return undefined;
  const isBinary =
    TEXT_ENDINGS.includes(ending) && (stats.size > MOST_TEXT_BYTES || readFileSync(path).includes(0));
  return ENDINGS[flag].includes(ending) && !isBinary
    ? undefined
    : `is there already, and is no ${ENDINGS[flag][0]} file`;
}

export interface Destinations {
  /** The files that the command writes, by flag. */
  files: Partial<Record<FileFlag, string>>;
  /** The command's `--out`, and whether that becomes a run folder. */
  out?: string;
  makesRun?: boolean;
  /** Arguments that may name a file which the command reads. */
  inputs?: readonly string[];
}

export function checkDestinations({ files, out, makesRun, inputs = [] }: Destinations): void {
  checkOutFolder(out);
  const folder = out === undefined ? undefined : realTarget(out);
  const earlier: [flag: string, path: string][] = [];
  for (const [flag, typed] of Object.entries(files) as [FileFlag, string | undefined][]) {
    if (typed === undefined) continue;
    if (isFolder(typed) || typed.endsWith(sep))
      throw new InputError(`--${flag}: ${typed} is a folder. Give a file's name`);
    // Writing to a device or a pipe cannot destroy data. As to `bigint`, see cli/shared-stdout.ts.
    const isStream = existsSync(typed) && !statSync(typed, { bigint: true }).isFile();
    const path = isStream ? resolve(typed) : realTarget(typed);
    const [other] = earlier.find(([, each]) => isWithin(path, each) || isWithin(each, path)) ?? [];
    if (other) throw new InputError(`--${other} and --${flag} name the same file`);
    earlier.push([flag, path]);
    if (isStream) continue;
    if (folder && isWithin(folder, path))
      throw new InputError(`--${flag}: ${typed} is a folder that --out needs. Give a file's name`);
    checkParents(flag, typed, path);
    checkStores(
      flag,
      typed,
      path,
      basename(path) === "blame" ? [] : ["blame"],
      makesRun ? folder : undefined,
    );
    const reason = existsSync(path) && whyNotOverwrite(flag, path, inputs);
    if (reason) throw new InputError(`--${flag}: ${typed} ${reason}. Choose another path`);
  }
}
