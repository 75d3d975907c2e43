// An agent that puts the red cube in the bowl, from the main camera's colours and depth alone.
//   npx tableloop run --task cube-in-bowl --agent examples/agent.mjs

const SIDE = 224;
const TRAVEL_HEIGHT = 0.16;
/** The fingertips go this far below the cube's top, and let go this far above the bowl's rim. */
const GRASP_DEPTH = 0.015;
const RELEASE_HEIGHT = 0.01;
const TRIES = 3;

/** Each pixel that sees something low on the table: its colour, its point in metres, and its place in the picture. */
async function look(arm) {
  const { data } = await arm.observation.image("main", SIDE);
  const seen = new Map();
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const point = await arm.locate("main", (pixel % SIDE) + 0.5, Math.floor(pixel / SIDE) + 0.5);
    if (point && point[2] > 0.004 && point[2] < 0.1 && Math.hypot(point[0], point[1]) > 0.15)
      seen.set(pixel, { point, color: data.subarray(3 * pixel, 3 * pixel + 3) });
  }
  return seen;
}

/** Groups the pixels into objects: neighbours in the picture that are also near each other in space. */
function segment(seen) {
  const objects = [];
  for (const [first, sample] of seen) {
    const members = new Map([[first, sample]]);
    for (const [pixel, { point }] of members) {
      seen.delete(pixel);
      for (const next of [pixel - 1, pixel + 1, pixel - SIDE, pixel + SIDE]) {
        const other = seen.get(next);
        if (other && Math.hypot(...other.point.map((value, i) => value - point[i])) < 0.015)
          members.set(next, other);
      }
    }
    if (members.size >= 20) objects.push(describe([...members.values()]));
  }
  return objects;
}

/** The least and greatest of the points' positions along a heading. */
function span(points, heading) {
  const along = points.map(([x, y]) => x * Math.cos(heading) + y * Math.sin(heading));
  return [Math.min(...along), Math.max(...along)];
}

/** The smallest upright box around an object's top, and how red the object is. */
function describe(samples) {
  const top = Math.max(...samples.map(({ point }) => point[2]));
  const points = samples.map(({ point }) => point).filter(([, , z]) => z > top - 0.006);
  const boxes = Array.from({ length: 30 }, (_, i) => {
    const yaw = ((i / 30 - 0.5) * Math.PI) / 2;
    const [[near, far], [right, left]] = [span(points, yaw), span(points, yaw + Math.PI / 2)];
    const [u, v, cos, sin] = [(near + far) / 2, (right + left) / 2, Math.cos(yaw), Math.sin(yaw)];
    return { x: u * cos - v * sin, y: u * sin + v * cos, yaw, area: (far - near) * (left - right) };
  });
  const reds = samples.filter(({ color: [r, g, b] }) => r > 2 * Math.max(g, b));
  return { ...boxes.sort((a, b) => a.area - b.area)[0], top, redness: reds.length / samples.length };
}

export default async function (arm) {
  const home = arm.observation.robot.hand.position;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const objects = segment(await look(arm));
    // The cube's top is a square of about 4 cm, where a ball's is a small cap. The bowl is wide, and higher than a plate.
    const [cube] = objects
      .filter(({ area, redness }) => area < 0.003 && redness > 0.5)
      .sort((a, b) => b.area - a.area);
    const [bowl] = objects.filter(({ area }) => area > 0.004).sort((a, b) => b.top - a.top);
    if (!cube || !bowl) return arm.say("I cannot see both the cube and the bowl");

    await arm.moveTo([cube.x, cube.y, TRAVEL_HEIGHT], cube.yaw);
    await arm.moveTo([cube.x, cube.y, cube.top - GRASP_DEPTH]);
    const holding = await arm.close();
    await arm.moveTo([cube.x, cube.y, TRAVEL_HEIGHT]);
    if (holding) {
      await arm.moveTo([bowl.x, bowl.y, TRAVEL_HEIGHT]);
      await arm.moveTo([bowl.x, bowl.y, bowl.top + RELEASE_HEIGHT]);
      await arm.open();
      await arm.moveTo([bowl.x, bowl.y, TRAVEL_HEIGHT]);
      return;
    }
    await arm.open();
    await arm.moveTo(home);
  }
}
