// From light to bytes. A power splits over a product, so one for the light serves all three colours.
import { all, inLowBits, minus, plus, times } from "./vectors";

/** Light to the power 1 / 2.4, by a cubic in its fourth root. From 0.02 to 3 it is off by under an eighth of a level. */
export function gamma(light: v128): v128 {
  const square = f32x4.sqrt(f32x4.pmax(all(0), light));
  const root = f32x4.sqrt(square);
  const linear = plus(all(-0.030486), times(all(0.311176), root));
  return plus(linear, times(square, plus(all(0.801062), times(all(-0.081743), root))));
}

/** Below this power, sRGB has a straight toe. */
const TOE: f32 = 0.090474;

export function inToe(power: v128): v128 {
  return f32x4.lt(power, all(TOE));
}

/** An sRGB level in each lane's low byte, from a colour to the power 1 / 2.4 that is not in the toe. */
export function encodeBright(power: v128): v128 {
  return inLowBits(f32x4.pmin(all(255), minus(times(power, all(1.055 * 255)), all(0.055 * 255))));
}

/** The same for any colour. A cubic stands for the toe. */
export function encode(power: v128): v128 {
  const toe = times(times(power, power), plus(all(656.44), times(all(6768.5), power)));
  return v128.bitselect(inLowBits(toe), encodeBright(power), inToe(power));
}

/** The same as a float from 0 to 255, for averaging. The colour is at most 1. */
export function level(power: v128): v128 {
  const toe = times(times(power, power), plus(all(656.44), times(all(6768.5), power)));
  return v128.bitselect(toe, minus(times(power, all(1.055 * 255)), all(0.055 * 255)), inToe(power));
}
