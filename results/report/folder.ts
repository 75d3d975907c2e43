// Writes a report's folder. index.html comes first and the data last, so one that was cut short says so, and can be written over.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { readAsset } from "../../sim/assets.ts";
import { PARTIAL_ENDING, writeAtomically } from "../../sim/atomic.ts";
import { InputError } from "../../sim/errors.ts";
import { packageFile } from "../../sim/package-file.ts";
import { nameOf } from "../record.ts";
import { importedIn } from "../store/format/assets.ts";
import { listFirstFew } from "../store/manifest.ts";
import { intactRecord } from "../store/records.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { featuredOf } from "./breakdown.ts";
import { contentsOf, dataScript } from "./contents.ts";
import type { Episode } from "./data.ts";
import type { Findings } from "./findings.ts";
import {
  ASSETS,
  assetScript,
  DATA,
  EPISODES,
  episodeScript,
  HTML,
  MARK,
  PAGE,
  type Role,
  SCRIPT,
  STYLES,
} from "./html.ts";
import { packReplay } from "./replay.ts";
import type { CommandsOf } from "./source.ts";

/** Refuses a folder that holds anything but a report. */
export function checkNoOverwrite(out: string): void {
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`${out} is a file. Give a folder as --out`);
  const page = join(out, PAGE);
  const isReport = existsSync(page) && readFileSync(page, "utf8").includes(MARK);
  if (!isReport && readdirSync(out).some((name) => name !== PAGE + PARTIAL_ENDING))
    throw new InputError(`${out} is not empty and is not a report. Choose another --out`);
}

function startFolder(out: string): void {
  const assets = [SCRIPT, STYLES].map((name) => [name, packageFile(join(ASSETS, name))]);
  if (!assets.every(([, path]) => existsSync(path)))
    throw new InputError("the report's script has not been built. Build it with: npm run build");
  mkdirSync(out, { recursive: true });
  writeAtomically(join(out, PAGE), HTML);
  for (const name of [DATA, EPISODES]) rmSync(join(out, name), { recursive: true, force: true });
  for (const [name, path] of assets) writeAtomically(join(out, name), readFileSync(path));
}

async function writeScript(out: string, script: string, packed: Uint8Array): Promise<void> {
  mkdirSync(dirname(join(out, script)), { recursive: true });
  const text = Buffer.from(packed).toString("base64");
  await writeFile(join(out, script), `tableloopRecords["${script}"] = "${text}";\n`);
}

/** Undefined if the JSON is not that of a record. */
function replayOf(json: string): Uint8Array | undefined {
  try {
    return gzipSync(JSON.stringify(packReplay(JSON.parse(json))));
  } catch {
    return undefined;
  }
}

/** Marks the episode if its record cannot be read. */
async function copyRecord(out: string, role: Role, folder: string, episode: Episode): Promise<void> {
  const packed = await intactRecord(folder, episode);
  const replay = packed && replayOf(packed.json);
  if (!packed || !replay) {
    episode.unreadable = true;
    return;
  }
  const { cached = [] } = packed;
  const imported = importedIn(packed.json);
  await writeScript(out, episodeScript(role, episode.name), replay);
  for (const [hash, bytes] of Object.entries(packed.assets))
    if (!existsSync(join(out, assetScript(hash)))) await writeScript(out, assetScript(hash), bytes);
  // Drawing does not need the physics model.
  for (const hash of cached)
    if (hash !== imported?.model && !existsSync(join(out, assetScript(hash))))
      await writeScript(out, assetScript(hash), gzipSync(readAsset(hash)));
}

export async function writeReport(
  out: string,
  run: StoredRun,
  findings: Findings,
  commandsOf: CommandsOf,
  onProgress: (done: number, total: number) => void,
): Promise<{ page: string; notices: string[] }> {
  const data = contentsOf(run, findings, commandsOf);
  const copies: { role: Role; folder: string; episode: Episode }[] = [];
  for (const episode of data.episodes) {
    if (episode.outcome !== "error") copies.push({ role: "run", folder: run.folder, episode });
    if (episode.before && findings.baseline)
      copies.push({ role: "baseline", folder: findings.baseline.folder, episode: episode.before });
  }

  startFolder(out);
  for (const [done, { role, folder, episode }] of copies.entries()) {
    if (done === 0) onProgress(0, copies.length);
    await copyRecord(out, role, folder, episode);
    onProgress(done + 1, copies.length);
  }
  const unreadable = copies
    .filter(({ episode }) => episode.unreadable)
    .map(({ role, episode }) => `${nameOf(episode)}${role === "baseline" ? " in the baseline" : ""}`);
  const notices = [...data.notices];
  if (unreadable.length > 0)
    notices.push(
      `These episodes cannot play, as their records are missing or damaged: ${listFirstFew(unreadable)}.`,
    );
  const featured = featuredOf(data.episodes, data.groups.task, findings.comparison);
  const runs = findings.baseline ? [run, findings.baseline] : [run];
  writeAtomically(join(out, DATA), dataScript({ ...data, notices, featured }, runs));
  return { page: join(out, PAGE), notices };
}
