import { DataTexture, LinearFilter, RepeatWrapping, RGBAFormat } from "three";

const SIDE = 256;
const PLANKS = 8;
const TURN = 2 * Math.PI;

/** Planks with a faint grain, as a brightness from 0 to 1. It tiles. */
function wood(u: number, v: number): number {
  const plank = Math.floor(u * PLANKS);
  const waver = 0.8 * Math.sin(TURN * (2 * v + 0.37 * plank)) + 0.4 * Math.sin(TURN * (5 * v + 0.61 * plank));
  const grain = 0.025 * Math.sin(TURN * 41 * u + 2 * waver) + 0.02 * Math.sin(TURN * 17 * u + waver);
  const seam = u * PLANKS === plank ? 0.1 : 0;
  return 0.9 + 0.04 * Math.sin(2.4 * plank) + grain - seam;
}

function greyTexture(brightness: (u: number, v: number) => number): DataTexture {
  const texels = new Uint8Array(4 * SIDE * SIDE).fill(255);
  for (let i = 0; i < SIDE * SIDE; i++) {
    texels.fill(
      Math.round(255 * brightness((i % SIDE) / SIDE, Math.floor(i / SIDE) / SIDE)),
      4 * i,
      4 * i + 3,
    );
  }
  const texture = new DataTexture(
    texels,
    SIDE,
    SIDE,
    RGBAFormat,
    undefined,
    undefined,
    RepeatWrapping,
    RepeatWrapping,
    LinearFilter,
    LinearFilter,
  );
  texture.needsUpdate = true;
  return texture;
}

/** Square, grey, linear and a power of two wide, as the rasteriser needs its textures to be. */
export const TABLE_TEXTURE = greyTexture(wood);
