import { expect, test } from "vitest";
import { drawPrompt } from "../../policies/prompt.ts";

function drawn(marks, phase, width = 224, height = 224) {
  const image = { width, height, data: new Uint8Array(3 * width * height) };
  drawPrompt(image, marks, phase);
  const letter = (x, y) =>
    image.data[3 * (y * width + x)] ? "R" : image.data[3 * (y * width + x) + 1] ? "G" : ".";
  return {
    image,
    row: (y, from, to) => Array.from({ length: to - from }, (_, i) => letter(from + i, y)).join(""),
    column: (x, from, to) => Array.from({ length: to - from }, (_, i) => letter(x, from + i)).join(""),
  };
}

const MARKS = { point: [100, 50], box: [20, 30, 30, 36] };
const CROSS = ".GGGGGGGGGG....RRRR....GGGGGGGGGG.";

test("the crosshair is a red dot of radius 2 with green arms, 2 px thick, from 6 to 16 px out", () => {
  const { row, column } = drawn(MARKS, "reach");
  expect([row(49, 83, 117), row(50, 83, 117), column(99, 33, 67), column(100, 33, 67)]).toEqual(
    Array(4).fill(CROSS),
  );
  expect(column(110, 47, 53)).toBe("..GG..");
  expect(row(30, 15, 35)).not.toContain("R");
});

test("the box is a red outline, 2 px thick, and replaces the crosshair", () => {
  const { row, column } = drawn(MARKS, "deliver");
  expect([row(33, 18, 32), column(25, 28, 38)]).toEqual([".RR........RR.", ".RR....RR."]);
  expect(row(50, 83, 117)).toBe(".".repeat(34));
});

test("a wider image has the mark on the same object", () => {
  expect(drawn(MARKS, "reach", 324, 224).row(50, 133, 167)).toBe(CROSS);
});

test("marks far outside the image draw nothing", () => {
  for (const phase of ["reach", "deliver"]) {
    expect(
      drawn({ point: [-1e12, 1e12], box: [-1e12, -1e12, 1e12, 1e12] }, phase).image.data.some(Boolean),
    ).toBe(false);
  }
});
