// Reads a mesh file as the shapes of a kind of object.
import { InputError, messageOf } from "../../sim/errors.ts";
import type { MeshFile, MeshShapes } from "./custom-kinds.ts";
import { cachedMesh } from "./mesh-cache.ts";
import { MeshSource } from "./mesh-formats/source.ts";

export async function readMesh(file: MeshFile): Promise<MeshShapes> {
  const place = `${file.source}: "${file.path}"`;
  try {
    const source = new MeshSource(file.path);
    const { shapes, warnings } = await cachedMesh(source, file, async () =>
      (await import("./prepare-mesh.ts")).prepareMesh(source, file),
    );
    for (const warning of warnings) console.error(`warning: ${place}: ${warning}. It is drawn without that`);
    return shapes;
  } catch (thrown) {
    throw new InputError(`${place}: ${messageOf(thrown)}`);
  }
}
