// From what the exporter says of a task's looks to stored assets.
import { storeAsset, storeJsonAsset } from "../../sim/assets.ts";
import type { Anchor } from "../../sim/frames.ts";
import { compose, subtract, type Vec3 } from "../../sim/pose.ts";
import type { Look, Part } from "../../sim/render/imported/look.ts";
import { encodeMesh } from "../../sim/render/imported/mesh.ts";
import { exactMesh, metresPerUv, simplifiedMesh } from "../../sim/render/imported/mesh-levels.ts";
import { trianglesOf } from "./look-shapes.ts";
import { halvingsFor, shrunkJpeg } from "./look-textures.ts";
import { type RawGeom, rawLook } from "./raw-look.ts";

/** MuJoCo's shininess is a share of OpenGL's greatest exponent. */
const MAX_SHININESS = 128;

type Surface = Pick<Part, "mesh" | "texture">;

/** The work that the tasks of one import share. The exporter names files by their contents. */
let stored = { folder: "", surfaces: new Map<string, Surface>(), textures: new Map<string, string>() };

async function once<Value>(
  done: Map<string, Value>,
  of: unknown[],
  make: () => Promise<Value>,
): Promise<Value> {
  const key = JSON.stringify(of);
  const value = done.get(key) ?? (await make());
  done.set(key, value);
  return value;
}

async function storeSurface(geom: RawGeom, folder: string): Promise<Surface> {
  const corners = trianglesOf(geom, folder);
  const stretch = metresPerUv(corners);
  const mesh = storeAsset(
    encodeMesh(await (geom.mesh ? simplifiedMesh(corners, stretch) : exactMesh(corners))),
  );
  const { texture } = geom.material;
  if (!texture) return { mesh };
  const halvings = halvingsFor(texture, stretch);
  const store = async () => storeAsset(await shrunkJpeg(texture, halvings, folder));
  return { mesh, texture: await once(stored.textures, [texture.file, halvings], store) };
}

/**
 * Stores a task's look with its meshes and textures, and returns its hash. `raw` and the files in `folder` are from
 * exporter/look.py. `anchors` has each MuJoCo body by name, and `origin` is our world's in MuJoCo's.
 */
export async function buildLook(
  raw: unknown,
  folder: string,
  anchors: Map<string, Anchor>,
  origin: Vec3,
): Promise<string> {
  const { geoms, lights, ...rest } = rawLook.parse(raw);
  if (stored.folder !== folder) stored = { folder, surfaces: new Map(), textures: new Map() };
  const anchorOf = (body: string): Anchor => {
    const anchor = anchors.get(body);
    if (!anchor) throw new Error(`the body ${body} is drawn, but has no frame to move with`);
    return anchor;
  };
  // MuJoCo lets only the first such geom reflect.
  const mirror = geoms.find(
    ({ shape, material }) =>
      ["plane", "box"].includes(shape) && material.reflectance > 0 && material.rgba[3] === 1,
  );
  const parts: Part[] = [];
  for (const geom of geoms) {
    const { rgba, emission, specular, shininess, reflectance, texture } = geom.material;
    const { frame, pose } = anchorOf(geom.body);
    parts.push({
      frame,
      pose: compose(pose, geom.pose),
      ...(await once(stored.surfaces, [geom.shape, geom.size, geom.mesh, texture], () =>
        storeSurface(geom, folder),
      )),
      color: [rgba[0], rgba[1], rgba[2]],
      opacity: rgba[3],
      emission,
      specular,
      shininess: MAX_SHININESS * shininess,
      mirror: geom === mirror ? { height: geom.shape === "box" ? geom.size[2] : 0, reflectance } : undefined,
      switch: geom.switch && { frame: anchorOf(geom.switch.body).frame, from: geom.switch.from },
    });
  }
  return storeJsonAsset({
    assets: [...new Set(parts.flatMap(({ mesh, texture }) => (texture ? [mesh, texture] : [mesh])))],
    parts,
    lights: lights.map(({ spot, ...light }) => ({
      ...light,
      spot: spot && { ...spot, position: subtract(spot.position, origin) },
    })),
    ...rest,
  } satisfies Look);
}
