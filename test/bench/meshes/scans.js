// How long a made-up scan takes to load, the first time and again, and a larger one to be refused.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readMesh } from "../../../dist/scenes/catalogue/meshes.js";

/** An OBJ of a lumpy ball, 6 cm wide, with vertex colours and 2 x side x side triangles. */
function scan(side) {
  const lines = [];
  for (let row = 0; row <= side; row++) {
    for (let column = 0; column < side; column++) {
      const [down, around] = [(Math.PI * row) / side, (2 * Math.PI * column) / side];
      const radius = 0.03 + 0.004 * Math.sin(down) * Math.sin(5 * down) * Math.sin(4 * around);
      const point = [Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around)];
      lines.push(`v ${point.map((value) => (radius * value).toFixed(6)).join(" ")} ${row / side} 0.5 0.2`);
      if (row === side) continue;
      const [a, b] = [column, (column + 1) % side].map((each) => row * side + each + 1);
      lines.push(`f ${a} ${b} ${b + side}`, `f ${a} ${b + side} ${a + side}`);
    }
  }
  return lines.join("\n");
}

export async function timeScans(folder) {
  const path = join(folder, "scan.obj");
  const times = [];
  for (const [name, side] of [
    ["500,000 triangles", 500],
    ["The same again", 500],
    ["2,000,000 triangles", 1000],
  ]) {
    writeFileSync(path, scan(side));
    const start = process.cpuUsage();
    const outcome = await readMesh({ path, format: ".obj", scale: 1, up: "y", source: name }).then(
      ({ body }) => `${body.solids.length} pieces`,
      ({ message }) => `refused (${message.split('": ')[1]})`,
    );
    const { user, system } = process.cpuUsage(start);
    times.push({ name, outcome, cpuSeconds: (user + system) / 1e6 });
  }
  return times;
}
