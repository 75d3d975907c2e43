// A folder of contact sheets. A hidden list of their hashes tells them from anyone else's files.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../../sim/atomic.ts";
import { InputError } from "../../../sim/errors.ts";
import { sha256 } from "../../../sim/sha256.ts";
import { staged } from "../datasets/folder.ts";

const HASHES = ".sheets.sha256";
const SHEET = /^sheet-\d+\.png$/i;

const hashOf = (path: string): string => sha256(readFileSync(path));

/** The sheets that are there, with their hashes. Refuses a folder where such a name is another file's. */
function earlierSheets(folder: string): Map<string, string> {
  const list = join(folder, HASHES);
  const drawn = existsSync(list) ? readFileSync(list, "utf8").split("\n") : [];
  const sheets = new Map<string, string>();
  for (const name of existsSync(folder) ? readdirSync(folder).filter((each) => SHEET.test(each)) : []) {
    const path = join(folder, name);
    const hash = statSync(path).isFile() && hashOf(path);
    if (!hash || !drawn.includes(hash))
      throw new InputError(
        `${path} was not drawn here by this command, or was edited since. Move it away, or choose another --out`,
      );
    sheets.set(name, hash);
  }
  return sheets;
}

/** Replaces the folder's sheets with `count` new ones, once `draw` has written them all. Returns their paths. */
export async function replaceSheets(
  folder: string,
  count: number,
  draw: (paths: string[]) => Promise<void>,
): Promise<string[]> {
  const earlier = earlierSheets(folder);
  const names = Array.from({ length: count }, (_, i) => `sheet-${i + 1}.png`);
  await staged(folder, names, async (stage) => {
    const paths = names.map((name) => join(stage, name));
    await draw(paths);
    // With the earlier hashes too, so that a kill from here on leaves no sheet unlisted.
    writeAtomically(join(folder, HASHES), [...earlier.values(), ...paths.map(hashOf)].join("\n"));
    for (const name of earlier.keys()) rmSync(join(folder, name));
  });
  return names.map((name) => join(folder, name));
}
