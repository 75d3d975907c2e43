import { storeJsonAsset } from "../../sim/assets.ts";
import type { Anchor } from "../../sim/frames.ts";
import type { Vec3 } from "../../sim/pose.ts";

export async function buildLook(
  _raw: unknown,
  _folder: string,
  _anchors: Map<string, Anchor>,
  _origin: Vec3,
): Promise<string> {
  return storeJsonAsset({ assets: [] });
}
