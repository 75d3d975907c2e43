import { unpack } from "msgpackr";
import { expect, test } from "vitest";
import { encode } from "../../policies/remote/msgpack.ts";
import { readNumbers } from "../../policies/remote/numbers.ts";

const array = (dtype, hex, length) => ({ dtype, data: Buffer.from(hex, "hex"), shape: [length] });

// The bytes are what NumPy's `tobytes` gives.
test.each([
  [
    "<f2",
    "003c00c0662e0100ff7b007c00fc007e",
    [1, -2, 0.0999755859375, 2 ** -24, 65504, Infinity, -Infinity, NaN],
  ],
  [">f2", "3c00c000", [1, -2]],
  ["<V2", "803f20c0", [1, -2.5]],
  ["<f4", "0000c03f", [1.5]],
  [">f8", "bff8000000000000", [-1.5]],
  ["|i1", "ff02", [-1, 2]],
  ["<i2", "feff", [-2]],
  ["<i4", "fdffffff", [-3]],
  ["<i8", "fcffffffffffffff", [-4]],
  ["|u1", "ff00", [255, 0]],
  ["<u2", "feff", [65534]],
  ["<u4", "00000080", [2 ** 31]],
  ["<u8", "0000000001000000", [2 ** 32]],
  ["|b1", "0100", [1, 0]],
])("an array of %s is read", (dtype, hex, values) => {
  expect(readNumbers(array(dtype, hex, values.length)).values).toEqual(values);
});

test("a list can hold NumPy's scalars and rows, and a gripper that is true or false", () => {
  const scalar = { __npgeneric__: true, data: 0.5, dtype: "<f4" };
  expect(readNumbers([[scalar, true], array("|i1", "ff02", 2), [NaN, false]])).toMatchObject({
    values: [0.5, 1, -1, 2, NaN, 0],
    shape: [3, 2],
  });
});

test.each([
  [array("<c8", "0000000000000000", 1), /its type is <c8/],
  [array("<f2", "003c00", 2), /3 bytes do not fit/],
  [[[1, 2], [3]], /rows differ/],
  [[1, "2"], /no array of numbers/],
])("what is no array of real numbers is refused: %#", (value, message) => {
  expect(() => readNumbers(value)).toThrow(message);
});

test("a seed past 32 bits goes as an integer", () => {
  expect(unpack(encode({ seed: 5e9 }, "str"))).toEqual({ seed: 5_000_000_000n });
});
