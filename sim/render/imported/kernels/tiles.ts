// The tiles of a frame that have to be drawn again. A tile's state is a byte, which is 1 if it is marked.
import { scratch } from "../../raster/kernels/memory";

/** A tile's side is 2 to this power pixels. */
const TILE_BITS = 2;
export const TILE = 1 << TILE_BITS;

let tiles: usize = 0;
let across = 0;
/** Whether this frame is drawn only in the marked tiles. */
export let isPartial = false;

export function setPartial(partial: bool): void {
  isPartial = partial;
}

/** Unmarks all tiles of a frame, and returns their address. They lie row by row. */
export function clearTiles(columns: i32, rows: i32): usize {
  across = (columns + TILE - 1) >> TILE_BITS;
  const bytes: usize = across * ((rows + TILE - 1) >> TILE_BITS);
  tiles = scratch(tiles, bytes);
  memory.fill(tiles, 0, bytes);
  return tiles;
}

export function isDrawn(column: i32, row: i32): bool {
  return !isPartial || load<bool>(tiles + (row >> TILE_BITS) * across + (column >> TILE_BITS));
}

/** The edges are the first and last pixels. */
export function markTiles(left: i32, top: i32, right: i32, bottom: i32): void {
  for (let row = top >> TILE_BITS; row <= bottom >> TILE_BITS; row++)
    for (let column = left >> TILE_BITS; column <= right >> TILE_BITS; column++)
      store<u8>(tiles + row * across + column, 1);
}

export function isAnyDrawn(left: i32, top: i32, right: i32, bottom: i32): bool {
  if (!isPartial) return true;
  for (let row = top >> TILE_BITS; row <= bottom >> TILE_BITS; row++)
    for (let column = left >> TILE_BITS; column <= right >> TILE_BITS; column++)
      if (load<bool>(tiles + row * across + column)) return true;
  return false;
}
