import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError, messageOf } from "../../sim/errors.ts";
import { type EpisodeKey, type EpisodeRecord, sha256 } from "../record.ts";
import { writeAtomically } from "./atomic.ts";

export const RECORDS = "records";

/** A name that is safe on any file system. An id that had to be changed for it gets a hash, so that no two meet. */
export function episodeName({ task, seed }: EpisodeKey): string {
  const safe = task
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, "-")
    .replace(/^-+/, "");
  return `${safe === task ? safe : `${safe}_${sha256(task).slice(0, 8)}`}_${seed}`;
}

export const recordPath = (folder: string, key: EpisodeKey): string =>
  join(folder, RECORDS, `${episodeName(key)}.json.gz`);

export function writeRecord(folder: string, record: EpisodeRecord): void {
  writeAtomically(recordPath(folder, record.scene), gzipSync(JSON.stringify(record)));
}

export function readRecord(folder: string, key: EpisodeKey): EpisodeRecord {
  const path = recordPath(folder, key);
  try {
    return JSON.parse(gunzipSync(readFileSync(path)).toString());
  } catch (thrown) {
    throw new InputError(
      `${path}: the record is missing or damaged (${messageOf(thrown)}). To run the episode again, delete its line from episodes.jsonl and resume the run`,
    );
  }
}
