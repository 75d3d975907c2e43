// Opens a .glb or .gltf file, and undoes its compression.
import { type Document, type GLTF, type JSONDocument, Logger, PlatformIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { messageOf } from "../../../sim/errors.ts";
import { checkTriangleLimit } from "./limit.ts";
import type { MeshSource } from "./source.ts";

/** Extensions that concern only lighting and finish, so that a mesh is right without them. */
const HARMLESS = /^(KHR_lights_|KHR_materials_|KHR_techniques_|(KHR|EXT|MSFT)_texture_)/;
const KNOWN: string[] = ALL_EXTENSIONS.map(({ EXTENSION_NAME }) => EXTENSION_NAME);
const TRIANGLES = 4;
/** Stands for the file itself. No other file has this name. */
const ITSELF = "";

/** Reads through the source, which notes the files that a mesh depends on, and never through the network. */
class SourceIO extends PlatformIO {
  readonly #source: MeshSource;

  constructor(source: MeshSource) {
    super();
    this.#source = source;
  }

  protected readURI(uri: string, type: "view"): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: "text"): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    // A missing file reads as empty, since only a missing buffer is a fault.
    return uri === ITSELF ? this.#source.bytes : (this.#source.find(uri) ?? new Uint8Array());
  }

  protected resolve(_: string, uri: string): string {
    return uri.replace(/(%[0-9a-f]{2})+/gi, (escaped) =>
      Buffer.from(escaped.replaceAll("%", ""), "hex").toString(),
    );
  }

  protected dirname(): string {
    return ".";
  }
}

/** Counted before anything is unpacked. Levels of detail are meshes of their own, so this is of the largest mesh. */
function mostTriangles({ meshes = [], accessors = [] }: GLTF.IGLTF): number {
  const trianglesOf = ({ indices, attributes, mode = TRIANGLES }: GLTF.IMeshPrimitive): number =>
    mode === TRIANGLES ? (accessors[indices ?? attributes.POSITION]?.count ?? 0) / 3 : 0;
  return meshes.reduce(
    (most, { primitives }) =>
      Math.max(
        most,
        primitives.map(trianglesOf).reduce((sum, each) => sum + each, 0),
      ),
    0,
  );
}

function checkResources({ json, resources }: JSONDocument, source: MeshSource): void {
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (!uri || resources[uri].byteLength >= byteLength) continue;
    throw new Error(
      resources[uri].byteLength > 0
        ? "its data is cut short. Export it again"
        : `its data is in "${decodeURIComponent(uri)}", which is missing. Put that back, or export one .glb file`,
    );
  }
  for (const { uri } of json.images ?? [])
    if (uri && resources[uri].byteLength === 0) source.warnings.push(`its texture "${uri}" is missing`);
}

async function decodersFor(extensions: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensions.includes("KHR_draco_mesh_compression"))
    decoders["draco3d.decoder"] = await (await import("draco3dgltf")).default.createDecoderModule();
  if (extensions.some((name) => name.endsWith("_meshopt_compression"))) {
    const { MeshoptDecoder } = await import("meshoptimizer");
    await MeshoptDecoder.ready;
    decoders["meshopt.decoder"] = MeshoptDecoder;
  }
  return decoders;
}

export async function readDocument(source: MeshSource): Promise<Document> {
  const io = new SourceIO(source)
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS);
  const { json, resources } = await io.readAsJSON(ITSELF).catch((thrown) => {
    throw new Error(`it cannot be read as glTF 2.0 (${messageOf(thrown)}). Export it again`);
  });
  const { extensionsRequired = [], extensionsUsed = [] } = json;
  const needed = extensionsRequired.find((name) => !KNOWN.includes(name) && !HARMLESS.test(name));
  if (needed)
    throw new Error(
      `it needs the extension ${needed}, which cannot be read. Export it without that, or as OBJ`,
    );
  checkTriangleLimit(mostTriangles(json));
  checkResources({ json, resources }, source);
  return io
    .registerDependencies(await decodersFor(extensionsUsed))
    .readJSON({
      json: { ...json, extensionsRequired: extensionsRequired.filter((name) => KNOWN.includes(name)) },
      resources,
    })
    .catch((thrown) => {
      throw new Error(`it is damaged or cut short (${messageOf(thrown)}). Export it again`);
    });
}
