import { once } from "node:events";
import { createServer, get } from "node:http";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { armRollout } from "../../policies/rollout.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { project } from "../../sim/camera.ts";
import { InfrastructureError } from "../../sim/errors.ts";
import { length, pointingDown, rotationBetween, subtract } from "../../sim/pose.ts";
import { ACTION_SPACES } from "../../sim/robot/action-spaces.ts";
import { newFile } from "../support/files.js";
import { importMadeUp } from "../support/imported.js";

const [TASK] = await loadTasks(undefined, ["cube-in-bowl"]);
const distance = (a, b) => length(subtract(a, b));

/** The program also gets the simulation, for the test to look at. A failed `expect` in it is the episode's fault. */
async function episodeOf(
  program,
  { task = TASK, perturbation, actionSpace = "ee_delta", hz, maxSteps = 150 } = {},
) {
  const simulation = Simulation.start(placeScene(task, 1, perturbation), hz);
  try {
    return await armRollout(
      simulation,
      { actionSpace, program: (arm) => program(arm, simulation) },
      { maxSteps },
    );
  } finally {
    simulation.free();
  }
}

/** It must have run to its last line. The episode is then cut short, to save time. */
async function expectToPass(program, settings) {
  const { fault } = await episodeOf(async (...given) => {
    await program(...given);
    throw new Error("passed");
  }, settings);
  expect(fault).toMatch(/^the agent threw: passed/);
}

describe("moves", () => {
  const moveAndTurn = (target, seconds) => async (arm, simulation) => {
    expect(await arm.moveTo(target, pointingDown(0.6))).toMatchObject({ reached: true, status: "reached" });
    const { hand } = simulation.trueState.robot;
    expect(distance(hand.position, target)).toBeLessThan(0.006);
    expect(length(rotationBetween(hand.orientation, pointingDown(0.6)))).toBeLessThan(0.03);
    expect(arm.observation.step / simulation.world.controlHz).toBeLessThan(seconds);
  };

  test.each([
    ...ACTION_SPACES.map((actionSpace) => ({ actionSpace })),
    { perturbation: "noise" },
    { perturbation: "delay" },
    { perturbation: "delay", hz: 5 },
    { hz: 100 },
  ])("a move of 27 cm with a turn takes about a second: %o", (settings) =>
    expectToPass(moveAndTurn([0.55, 0.2, 0.18], 1.5), settings),
  );

  test("another robot knows its own reach", async () => {
    const [task] = await loadTasks(undefined, ["cube-in-bowl"], newFile("lab.yaml", "robot: widowx"));
    await expectToPass(
      async (arm, simulation) => {
        await moveAndTurn([0.3, 0.1, 0.15], 1.5)(arm, simulation);
        expect((await arm.moveTo([0.65, 0.1, 0.15])).status).toBe("out-of-reach");
      },
      { task },
    );
  });

  test.each(["none", "noise", "delay"])(
    "a blocked or impossible move says so, and spoils no later one: %s",
    (perturbation) =>
      expectToPass(
        async (arm) => {
          const home = arm.observation.robot.hand.position;
          const blocked = await arm.moveTo([home[0], home[1], -0.05]);
          expect(blocked).toMatchObject({ reached: false, status: "blocked" });
          expect(blocked.position[2]).toBeGreaterThan(0);
          expect((await arm.moveTo(home)).status).toBe("reached");
          const far = await arm.moveTo([1e6, 0, home[2]]);
          expect(far.status).toBe("out-of-reach");
          expect(far.position[0]).toBeGreaterThan(0.7);
          expect((await arm.moveTo(home)).status).toBe("reached");
        },
        { perturbation },
      ),
  );

  test("plain actions are recorded as given, and the arm then holds still until the end", async () => {
    const action = [0.01, 0, 0, 0, 0, 0, 1];
    const { steps, calls, fault } = await episodeOf(
      async (arm) => {
        for (let i = 0; i < 5; i++) await arm.step(Float64Array.from(action));
      },
      { maxSteps: 30, perturbation: "delay" },
    );
    expect([fault, steps.length]).toEqual([undefined, 31]);
    expect(calls[4]).toEqual({ step: 4, name: "step", arguments: [action] });
    expect(steps[6].action).toEqual(action);
    const [first, last] = [steps[0].robot, steps[30].robot];
    expect(last.hand.position[0] - first.hand.position[0]).toBeCloseTo(0.05, 3);
    expect(last.opening).toBeLessThan(0.001);
  });

  test("an imported task is solved by the same calls, though they act late", async () => {
    const [task] = await importMadeUp();
    const { calls, success, fault } = await episodeOf(
      async (arm) => {
        expect(await arm.close()).toBe(false);
        await arm.open();
        expect(arm.observation.robot.opening).toBeGreaterThan(0.075);
        for (const z of [0.12, 0.02]) expect((await arm.moveTo([0.5, -0.04, z])).status).toBe("reached");
        expect(await arm.close()).toBe(true);
        await arm.moveTo([0.5, -0.04, 0.08]);
        for (const z of [0.08, 0.02]) await arm.moveTo([0.5, 0.12, z]);
        await arm.open();
      },
      { task, maxSteps: 250, perturbation: "delay" },
    );
    expect({ success, fault }).toEqual({ success: true, fault: undefined });
    expect(calls.length).toBeGreaterThan(6);
  });
});

test.each(["main", "wrist"])("locate finds a point of the table between pixels of %s", (camera) =>
  expectToPass(async (arm) => {
    const point = [0.3617, 0.0123, 0];
    for (const size of [undefined, { width: 160, height: 120 }]) {
      const pixel = project(arm.observation.calibration(camera, size), point);
      expect(distance(await arm.locate(camera, ...pixel, size), point)).toBeLessThan(0.0002);
    }
  }),
);

describe("an agent that misbehaves", () => {
  const UP = [0.4, 0, 0.3];
  const twoMoves = async (arm) => {
    await arm.open();
    await arm.close();
  };
  const forever = (call) => async (arm) => {
    for (;;) {
      try {
        await call(arm);
      } catch {}
    }
  };

  test.each([
    [/threw: oops/, () => Promise.reject("oops")],
    [/takes a point/, (arm) => arm.moveTo([0.4, Number.NaN, 0.2])],
    [/Put await before the call/, (arm) => arm.moveTo(arm.locate("main", 100, 100))],
    [/a quaternion/, (arm) => arm.moveTo(UP, [0, 0, 0, 0])],
    [/x from 0 to 224/, (arm) => arm.locate("main", 300, 10)],
    [/Did you mean "wrist"/, (arm) => arm.locate("wirst", 1, 1)],
    [/has 7 numbers/, (arm) => arm.step([0, 0, 0])],
    [/did not wait for arm.moveTo/, (arm) => void arm.moveTo(UP)],
    [/did not wait for arm.open/, (arm) => Promise.all([arm.open(), arm.close()])],
    [/arm.close after its function had returned/, (arm) => void twoMoves(arm)],
    [/1000 pictures without moving/, forever((arm) => arm.observation.image("main", 1))],
    [
      /500000 calls without moving/,
      (arm) => {
        for (;;) arm.say("hm");
      },
    ],
  ])("fails its episode: %s", async (message, program) => {
    const { fault, success, calls } = await episodeOf(program);
    expect({ fault, success }).toEqual({ fault: expect.stringMatching(message), success: false });
    expect(calls.length).toBeLessThanOrEqual(200);
  });

  test("may catch a refusal, which is recorded and changes nothing", async () => {
    const { calls, fault } = await episodeOf(
      async (arm) => {
        expect(() => arm.moveTo(null)).toThrow(/sees nothing/);
        arm.say("again");
        await arm.close();
      },
      { maxSteps: 3 },
    );
    expect(fault).toBeUndefined();
    expect(calls).toEqual([
      { step: 0, name: "moveTo", arguments: [null], error: expect.stringMatching(/takes a point/) },
      { step: 0, name: "say", arguments: [], words: "again" },
      { step: 0, name: "close", arguments: [] },
    ]);
  });

  test("is stopped at the episode's end, whatever it catches", async () => {
    const { steps, fault } = await episodeOf(forever(twoMoves), { maxSteps: 20 });
    expect([steps.length, fault]).toEqual([21, undefined]);
  });

  test("is not blamed for the infrastructure's failure", () =>
    expect(episodeOf(() => Promise.reject(new InfrastructureError("down")))).rejects.toThrow("down"));
});

describe("an agent whose own server fails", () => {
  const SERVERS = {
    gone: (server) => server.close(),
    silent: () => undefined,
    "cut off": (server) =>
      server.on("request", (_, response) => response.write("{", () => response.destroy())),
  };
  const askOpenAi = (baseURL) =>
    new OpenAI({ baseURL, apiKey: "none", maxRetries: 0, timeout: 20 }).models.list();

  test.each([
    ["gone", /fetch failed: connect ECONNREFUSED/, (url) => fetch(url)],
    ["gone", /ECONNREFUSED/, (url) => once(get(url), "response")],
    ["silent", /aborted due to timeout/, (url) => fetch(url, { signal: AbortSignal.timeout(20) })],
    ["silent", /timed out/, askOpenAi],
    ["cut off", /terminated/, async (url) => (await fetch(url)).json()],
  ])("has an error, and no fault: %s, %s", async (state, message, ask) => {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${server.address().port}`;
    SERVERS[state](server);
    const thrown = await episodeOf(() => ask(url)).catch((reason) => reason);
    server.close().closeAllConnections();
    expect(thrown).toBeInstanceOf(InfrastructureError);
    expect(thrown.message).toMatch(message);
  });

  test("is to blame for an address that is none", async () =>
    expect((await episodeOf(() => fetch("no address"))).fault).toMatch(/^the agent threw/));
});
