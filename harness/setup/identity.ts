// Keeps one system's episodes from passing for another's.
import type { Manifest } from "../../results/store/manifest.ts";
import { filesHash } from "../../results/system.ts";
import { InputError } from "../../sim/errors.ts";

export function checkFiles({ hashes }: Manifest, expected: string | undefined): void {
  const found = filesHash(hashes);
  if (expected !== undefined && found !== expected)
    throw new InputError(
      `the system's files are not those of the run that is to be repeated: their hash is ${found}, not ${expected}. Name a copy of the earlier files, or leave out --expect-hash to run these`,
    );
}
