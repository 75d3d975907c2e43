// The scene graph of a world with all its textures, for WebGL. It runs in the browser.
import {
  type BufferGeometry,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshPhysicalMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type { Image } from "../../camera.ts";
import { once } from "../../once.ts";
import type { WorldSpec } from "../../spec.ts";
import { geometryOfMesh } from "../geometry.ts";
import { SceneGraph } from "../graph.ts";
import { groupsOf, isTextured } from "../groups.ts";
import { decodeMesh } from "../imported/mesh.ts";
import { type Generated, surfaceOf } from "./surface.ts";

/** Gives the bytes of the asset with this hash. */
export type FetchAsset = (hash: string) => Promise<Response>;

const SAMPLING = {
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  magFilter: LinearFilter,
  minFilter: LinearMipmapLinearFilter,
  generateMipmaps: true,
  colorSpace: SRGBColorSpace,
  flipY: false,
  needsUpdate: true,
};

function dataTexture({ width, height, data }: Image): DataTexture {
  const rgba = new Uint8Array(4 * width * height).fill(255);
  for (let i = 0; i < data.length; i++) rgba[i + Math.floor(i / 3)] = data[i];
  return new DataTexture(rgba, width, height);
}

/** Worlds share assets and patterns, so each is loaded once. */
const geometries = new Map<string, Promise<BufferGeometry>>();
const textures = new Map<string | Image, Promise<Texture>>();

const storedGeometry = (hash: string, fetchAsset: FetchAsset): Promise<BufferGeometry> =>
  once(geometries, hash, async () =>
    geometryOfMesh(decodeMesh(new Uint8Array(await (await fetchAsset(hash)).arrayBuffer()))),
  );

const textureOf = (source: string | Image, fetchAsset: FetchAsset): Promise<Texture> =>
  once(textures, source, async () =>
    Object.assign(
      typeof source === "string"
        ? new Texture(await createImageBitmap(await (await fetchAsset(source)).blob()))
        : dataTexture(source),
      SAMPLING,
    ),
  );

/** The graph of any world that is not imported. Call its `dispose` when done. */
export async function loadGraph(spec: WorldSpec, fetchAsset: FetchAsset): Promise<SceneGraph> {
  if (!isTextured(spec)) return new SceneGraph(spec);
  const own = new Map<string, BufferGeometry>();
  const built = ({ key, build }: Generated): BufferGeometry => once(own, key, build);
  const meshes = await Promise.all(
    groupsOf(spec).flatMap(({ id, visuals }) =>
      visuals.map(async (visual) => {
        const { mesh, texture, color, roughness, glow } = surfaceOf(visual, id, spec);
        const geometry = typeof mesh === "string" ? await storedGeometry(mesh, fetchAsset) : built(mesh);
        const material = new MeshPhysicalMaterial({
          color,
          roughness,
          specularIntensity: roughness < 1 ? 1 : 0,
          emissive: color.clone().multiplyScalar(glow),
          map: texture ? await textureOf(texture, fetchAsset) : null,
          vertexColors: !texture && geometry.hasAttribute("color"),
        });
        return new Mesh(geometry, material);
      }),
    ),
  );
  return new SceneGraph(spec, (_, __, index) => meshes[index], [...own.values()]);
}
