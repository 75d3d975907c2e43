// A mesh file and the files that it names: materials, buffers and images.
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve, win32 } from "node:path";
import { checkByteLimit } from "./limit.ts";

const LFS_POINTER = "version https://git-lfs";

function readFile(path: string): Buffer | undefined {
  let size: number;
  try {
    const stats = statSync(path);
    // Reading a pipe or a device would never end.
    if (!stats.isFile()) return undefined;
    size = stats.size;
  } catch {
    return undefined;
  }
  checkByteLimit(size);
  return readFileSync(path);
}

export class MeshSource {
  readonly path: string;
  readonly bytes: Buffer;
  /** Every other file that was asked for, by its path from the mesh's folder. It is undefined if it is missing. */
  readonly companions = new Map<string, Buffer | undefined>();
  /** What had to be left out of its look. */
  readonly warnings: string[] = [];

  constructor(path: string) {
    const bytes = readFile(path);
    if (!bytes) throw new Error("no such file. Its path counts from the folder of the file that names it");
    if (bytes.toString("latin1", 0, LFS_POINTER.length) === LFS_POINTER)
      throw new Error("it is only a Git LFS pointer. Get the mesh itself with: git lfs pull");
    this.path = path;
    this.bytes = bytes;
  }

  companion(name: string): Buffer | undefined {
    if (!this.companions.has(name)) this.companions.set(name, readFile(resolve(dirname(this.path), name)));
    return this.companions.get(name);
  }

  /** Exporters write backslashes, and paths of the machine that they ran on. So the bare name is tried too. */
  find(written: string, folder = "."): Buffer | undefined {
    const name = written.replace(/^"(.*)"$/, "$1").replaceAll("\\", "/");
    return (
      this.companion(name.startsWith("/") ? name : `${folder}/${name}`) ??
      this.companion(`${folder}/${win32.basename(name)}`)
    );
  }

  image(written: string, folder?: string): Buffer | undefined {
    const bytes = this.find(written, folder);
    if (!bytes) this.warnings.push(`its texture "${written}" is missing`);
    return bytes;
  }
}
