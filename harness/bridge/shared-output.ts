// Python and this process write to the same stdout and stderr.
import { writeFileSync } from "node:fs";
import { Writable } from "node:stream";
import { isatty } from "node:tty";

function blockingStream(fd: number): Writable {
  const stream = new Writable({
    write(bytes: Buffer, _encoding, done) {
      try {
        writeFileSync(fd, bytes);
      } catch {
        // A log that nobody reads any more is no reason to end an episode.
      }
      done();
    },
  });
  return Object.assign(stream, { fd });
}

/**
 * Node's own streams make a pipe non-blocking for every process that shares it. Under `python train.py 2>&1 | tee log`,
 * Python's `print` would then raise `BlockingIOError` whenever the pipe is full. Call this before anything uses them.
 */
export function keepOutputBlocking(): void {
  for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 }))
    if (!isatty(fd)) Object.defineProperty(process, name, { value: blockingStream(fd) });
}
