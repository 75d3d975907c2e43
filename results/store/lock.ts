// Lets only one process write to a run folder. Each process creates its own lock file and then looks for others, so
// taking over from a killed one has no race. Lock libraries are less safe on a cluster: `flock` is local to one machine
// on many shared file systems, and proper-lockfile compares two machines' clocks and takes over with a race.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { open, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../sim/errors.ts";

const LOCK = /^\.lock-(\d+)@(.+)$/;
const HOST = encodeURIComponent(hostname());
const OWN = `.lock-${process.pid}@${HOST}`;
const TOUCH_MILLISECONDS = 1000;
/** A lock from another machine is stale once its timestamp has not changed for this long. No clocks are compared. */
const SILENT_MILLISECONDS = 10_000;
/** Two processes that start together both back off, and retry after a random wait of up to this long. */
const BACK_OFF_MILLISECONDS = 100;
const TRIES = 3;

/** The paths of this process's lock files. */
const held = new Set<string>();
process.on("exit", () => {
  for (const path of held) rmSync(path, { force: true });
});

export const isLock = (name: string): boolean => LOCK.test(name);

/** Opens the file first, which makes a network file system refresh its cached timestamp. */
async function touchedAt(path: string): Promise<number | undefined> {
  const file = await open(path).catch(() => undefined);
  return (await file?.stat().finally(() => file.close()))?.mtimeMs;
}

/** A killed process keeps its id until its parent collects it, which in a container with no init may be never. */
function isZombie(pid: number): boolean {
  try {
    return /^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch {
    return false;
  }
}

function isRunning(pid: number): boolean {
  if (isZombie(pid)) return false;
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === "EPERM";
  }
}

async function isBeingRefreshed(path: string): Promise<boolean> {
  const first = await touchedAt(path);
  for (let waited = 0; waited < SILENT_MILLISECONDS; waited += TOUCH_MILLISECONDS) {
    await sleep(TOUCH_MILLISECONDS);
    const now = await touchedAt(path);
    if (now === undefined || now !== first) return now !== undefined;
  }
  return false;
}

/** Deletes stale lock files, and returns a description of a live holder if there is one. */
async function otherHolder(folder: string): Promise<string | undefined> {
  for (const name of readdirSync(folder)) {
    const [, pid, host] = LOCK.exec(name) ?? [];
    if (!pid || name === OWN) continue;
    const path = join(folder, name);
    if (host === HOST ? isRunning(Number(pid)) : await isBeingRefreshed(path))
      return `process ${pid} on ${host}. Wait for it, stop it, or choose another --out. If that process is no run, delete ${path}`;
    rmSync(path, { force: true });
  }
  return undefined;
}

export interface Lock {
  /** Throws if another process has taken over, as it may while this one is suspended. */
  check(): void;
  release(): void;
}

export async function lockFolder(folder: string): Promise<Lock> {
  const path = resolve(folder, OWN);
  const inUse = (holder: string): InputError =>
    new InputError(`${folder} is in use by another run, in ${holder}`);
  if (held.has(path)) throw inUse("this process");
  held.add(path);
  const timer = setInterval(
    () => utimes(path, new Date(), new Date()).catch(() => undefined),
    TOUCH_MILLISECONDS,
  ).unref();
  const release = (): void => {
    clearInterval(timer);
    held.delete(path);
    rmSync(path, { force: true });
  };
  try {
    for (let tried = 1; ; tried++) {
      writeFileSync(path, "");
      const holder = await otherHolder(folder);
      if (!holder) break;
      if (tried === TRIES) throw inUse(holder);
      rmSync(path, { force: true });
      await sleep(Math.random() * BACK_OFF_MILLISECONDS);
    }
  } catch (thrown) {
    release();
    throw thrown;
  }
  return {
    check(): void {
      if (!existsSync(path)) throw new InputError(`${folder} was deleted, or another run has taken it over`);
    },
    release,
  };
}
