// Starts or resumes a run in a folder. A record is written before its line in episodes.jsonl, so a line implies a record.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { PARTIAL_ENDING, writeAtomically } from "../../sim/atomic.ts";
import { InputError } from "../../sim/errors.ts";
import { type EpisodeResult, keyOf, nameOf } from "../record.ts";
import { systemOf } from "../system.ts";
import { keepImportedAssets } from "./imported-assets.ts";
import { isLock, type Lock, lockFolder } from "./lock.ts";
import { differences, listFirstFew, type Manifest } from "./manifest.ts";
import { intactRecord, type PackedRecord, RECORDS, recordPath, writeRecord } from "./records.ts";
import { EPISODES, isRun, MANIFEST, readLines, readManifest } from "./run-folder.ts";

/** An episode that has ended, with its packed record unless it is an error. */
export interface FinishedEpisode {
  result: EpisodeResult;
  record?: PackedRecord;
}

/** No space, over a quota, or over a limit on the size of files. */
const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

const lineOf = (result: EpisodeResult): string => `${JSON.stringify(result)}\n`;

/** Holds the folder's lock from `open` until `close`. */
export class RunWriter {
  readonly folder: string;
  /** The intact results of earlier invocations, followed by those added since. */
  results: EpisodeResult[] = [];
  /** Episodes that ended in errors earlier. `begin` removes them from the file, so that they run again. */
  readonly errors: EpisodeResult[] = [];
  /** Messages about damaged lines and records, whose episodes also run again. */
  readonly notes: string[] = [];
  readonly #lock: Lock;
  readonly #isNew: boolean;
  readonly #log: string;
  /** Those that the intact records need. `begin` mends them from the cache, so their episodes need not run again. */
  readonly #importedAssets = new Set<string>();
  #needsRewriting = false;

  private constructor(folder: string, lock: Lock, isNew: boolean) {
    this.folder = folder;
    this.#lock = lock;
    this.#isNew = isNew;
    this.#log = join(folder, EPISODES);
  }

  /** Reads what the folder holds, and changes none of it. */
  static async open(folder: string): Promise<RunWriter> {
    const isNew = !existsSync(folder);
    if (!isNew && !statSync(folder).isDirectory())
      throw new InputError(`${folder} is a file. Choose another --out`);
    const isOthers = (name: string): boolean => !name.endsWith(PARTIAL_ENDING) && !isLock(name);
    if (!isNew && readdirSync(folder).some(isOthers) && !isRun(folder))
      throw new InputError(`${folder} is not empty and is not a run folder. Choose another --out`);
    mkdirSync(folder, { recursive: true });
    const writer = new RunWriter(folder, await lockFolder(folder), isNew);
    await writer.#readExisting().catch((thrown) => {
      writer.close();
      throw thrown;
    });
    return writer;
  }

  async #readExisting(): Promise<void> {
    if (!isRun(this.folder)) return;
    // This throws for a newer format, whose lines would otherwise be mistaken for damaged ones.
    readManifest(this.folder);
    const { results, damaged, lastLineIncomplete, canAppend } = readLines(this.folder);
    const lost: string[] = [];
    for (const result of results) {
      const record = result.outcome === "error" ? undefined : await intactRecord(this.folder, result);
      if (record) this.results.push(result);
      else if (result.outcome === "error") this.errors.push(result);
      else lost.push(nameOf(result));
      for (const hash of record?.cached ?? []) this.#importedAssets.add(hash);
    }
    if (lastLineIncomplete)
      this.notes.push(`The last line of ${this.#log} was cut short. Its episode runs again`);
    if (damaged.length > 0) this.notes.push(`${listFirstFew(damaged)}. Their episodes run again`);
    if (lost.length > 0)
      this.notes.push(
        `These episodes' records are missing or damaged, so they run again: ${listFirstFew(lost)}`,
      );
    this.#needsRewriting = !canAppend || this.results.length < results.length;
  }

  /** Refuses a folder that holds another run. Returns the manifest that the folder has. */
  begin(manifest: Manifest): Manifest {
    const earlier = isRun(this.folder) ? readManifest(this.folder) : undefined;
    const found = earlier ? differences(earlier, manifest) : [];
    const [was, now] = [earlier ?? manifest, manifest].map((each) => systemOf(each).name);
    if (was !== now) found.push(`name was ${was}, now ${now}`);
    if (earlier && found.length > 0) {
      const remedy = isDeepStrictEqual(
        [earlier.versions, earlier.fingerprints],
        [manifest.versions, manifest.fingerprints],
      )
        ? "Use the same settings to resume it, or another --out"
        : "Only the installation that began it can resume it. Choose another --out";
      throw new InputError(
        `${this.folder} holds a run with other settings: ${listFirstFew(found)}. ${remedy}`,
      );
    }
    this.#writing(() => {
      if (!earlier) writeAtomically(join(this.folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
      mkdirSync(join(this.folder, RECORDS), { recursive: true });
      keepImportedAssets(this.folder, this.#importedAssets);
      if (this.#needsRewriting) this.#rewrite();
      else appendFileSync(this.#log, "");
    });
    const { greeting } = manifest.hashes;
    if (earlier && greeting && !earlier.hashes.greeting) this.storeGreeting(greeting);
    return earlier ?? manifest;
  }

  /** Adds the greeting's hash to the manifest, for a run that first hears from its server after it has begun. */
  storeGreeting(greeting: string): void {
    const manifest = readManifest(this.folder);
    const text = JSON.stringify({ ...manifest, hashes: { ...manifest.hashes, greeting } }, null, 2);
    this.#writing(() => writeAtomically(join(this.folder, MANIFEST), `${text}\n`));
  }

  add({ result, record }: FinishedEpisode): void {
    this.#writing(() => {
      if (record) writeRecord(this.folder, result, record);
      const { size } = statSync(this.#log);
      try {
        appendFileSync(this.#log, lineOf(result));
      } catch (thrown) {
        // Remove the partial line, or the next one would be appended to it.
        truncateSync(this.#log, size);
        throw thrown;
      }
    });
    this.results.push(result);
  }

  remove(episodes: readonly EpisodeResult[]): void {
    if (episodes.length === 0) return;
    const keys = new Set(episodes.map(keyOf));
    this.results = this.results.filter((result) => !keys.has(keyOf(result)));
    this.#writing(() => this.#rewrite());
    for (const result of episodes) rmSync(recordPath(this.folder, result), { force: true });
  }

  #rewrite(): void {
    writeAtomically(this.#log, this.results.map(lineOf).join(""));
  }

  #writing(write: () => void): void {
    this.#lock.check();
    try {
      write();
    } catch (thrown) {
      const { code = "" } = thrown as NodeJS.ErrnoException;
      if (!NO_ROOM.includes(code)) throw thrown;
      throw new InputError(
        `the disk that holds ${this.folder} is full (${code}). The episodes that were finished are safe. Free some space, and resume with --out ${this.folder}`,
      );
    }
  }

  close(): void {
    this.#lock.release();
    if (this.#isNew && existsSync(this.folder) && readdirSync(this.folder).length === 0)
      rmdirSync(this.folder);
  }
}

export async function withWriter<T>(folder: string, use: (writer: RunWriter) => Promise<T>): Promise<T> {
  const writer = await RunWriter.open(folder);
  return use(writer).finally(() => writer.close());
}
