import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { objectsNamed } from "../../policies/oracle/names.ts";
import { Environment } from "../../scenes/environment.ts";
import { holdsAfterRelease } from "../../scenes/libero/goals.ts";
import { checkPredicate } from "../../scenes/libero/predicates.ts";
import { unsettledScene } from "../../scenes/libero/scene.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { InfrastructureError } from "../../sim/errors.ts";
import { at, fromRotationVector, length, rotationBetween, subtract } from "../../sim/pose.ts";
import { toolPose } from "../../sim/robot/kinematics.ts";
import { importMadeUp, ON_THE_MAT } from "../support/imported.js";
import { ORIGIN, PLACES, QPOS } from "../support/imported-task.js";
import createPolicy from "../support/mat-policy.js";

const [onMat, inCorner, inDrawer, turnOn] = await importMadeUp();
const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));

function started(task, seed, use) {
  const simulation = Simulation.start(placeScene(task, seed));
  try {
    return use(simulation);
  } finally {
    simulation.free();
  }
}

/** The task, with its first start's joints changed: `{ block: [x, y, z] }` in our frame, or `{ knob: angle }`. */
async function taskWith(task, changes) {
  const edit = (exported) => {
    for (const [part, value] of Object.entries(changes)) {
      const values = Array.isArray(value) ? value.map((each, axis) => each + ORIGIN[axis]) : [value];
      exported.starts[0].qpos.splice(QPOS[part], values.length, ...values);
    }
    return exported;
  };
  return (await importMadeUp("libero_changed", edit, [task.id.split("/")[1]]))[0];
}

const reasonsWith = async (task, changes) =>
  started(await taskWith(task, changes), 0, ({ trueState }) =>
    trueState.verdicts.map(({ reason }) => reason),
  );

describe("the engine", () => {
  test("seed k is start k with its own fixtures, after its objects have landed", () => {
    const { bodies } = placeScene(onMat, 2).world;
    const positionOf = (name) => bodies.find((body) => body.name === name).pose.position;
    expect(positionOf("block_1")).toEqual(near([PLACES.block[0], PLACES.block[1] + 0.02, 0.02]));
    expect(positionOf("chest_1")).toEqual(near([PLACES.chest[0], PLACES.chest[1] + 0.02, 0], 9));
  });

  test("worlds of different starts share a model, and do not disturb each other", () => {
    const reach = [0, -0.013, -0.007, 0, 0, 0, -1];
    const run = (between) =>
      started(inDrawer, 2, (simulation) => {
        for (let step = 0; step < 30; step++) {
          simulation.step("ee_delta", reach);
          between();
        }
        return simulation.world.state;
      });
    const mixed = started(inDrawer, 0, (other) => run(() => other.step("ee_delta", reach)));
    expect(mixed).toEqual(run(() => {}));
    // The hand has met the chest, so the chest's place mattered.
    expect(mixed.robot.hand.position[1]).toBeGreaterThan(-0.3);
  });

  test("a fork goes on bit for bit, from any moment of a grasp", () => {
    const policy = createPolicy();
    started(onMat, 0, (simulation) => {
      for (let step = 0; step < 70; step++) {
        const action = policy.act({ step, robot: simulation.trueState.robot });
        const fork = simulation.fork();
        expect(fork.trueState).toEqual(simulation.trueState);
        for (const each of [simulation, fork]) each.step("ee_delta", action);
        expect(fork.world.snapshot().physics).toEqual(simulation.world.snapshot().physics);
        fork.free();
      }
      expect(simulation.trueState.robot.grasping).toBe(true);
    });
  });

  test("closing fingers that press on a block have not grasped it", () => {
    started(onMat, 0, (simulation) => {
      for (let step = 0; step < 60; step++) {
        const [x, y] = subtract([...PLACES.block, 0], simulation.trueState.robot.hand.position);
        // The fingers wait 2 cm apart, and are still closing at the end.
        simulation.step("ee_delta", [0.3 * x, 0.3 * y, -0.005, 0, 0, 0, Number(step < 6 || step === 59)]);
      }
      const { robot, contacts } = simulation.trueState;
      expect(contacts).toEqual([[0], [0]]);
      expect(robot.opening).toBeGreaterThan(0.002);
      expect(robot.grasping).toBe(false);
    });
  });

  test("the hand goes to an ee_pose, and is where the joints say that it is", () => {
    started(onMat, 0, ({ world, scene }) => {
      const goal = at([0.4, 0.1, 0.2], [Math.cos(0.3), Math.sin(0.3), 0, 0]);
      for (let step = 0; step < 40; step++) world.step("ee_pose", [...goal.position, ...goal.orientation, 0]);
      const { hand, joints } = world.state.robot;
      for (const pose of [hand, toolPose(scene.world.robot, joints)]) {
        expect(length(subtract(pose.position, goal.position))).toBeLessThan(0.002);
        expect(length(rotationBetween(pose.orientation, goal.orientation))).toBeLessThan(0.01);
      }
    });
  });

  test("a steady ee_delta is about how far the hand goes in a step, up to a full command", () => {
    const paceOf = (asked) =>
      started(onMat, 0, ({ world }) => {
        const sideways = Array.from({ length: 10 }, () => {
          world.step("ee_delta", [0, asked, 0, 0, 0, 0, 0]);
          return world.state.robot.hand.position[1];
        });
        return sideways[9] - sideways[8];
      });
    expect(paceOf(0.008) / 0.008).toBeCloseTo(1, 0.7);
    expect(paceOf(1)).toBe(paceOf(0.0131));
  });
});

describe("goals", () => {
  test("each predicate is a subgoal with a sentence", () => {
    expect(
      [onMat, inCorner, inDrawer, turnOn].flatMap((task) =>
        placeScene(task, 0).goals.map(({ sentence }) => sentence),
      ),
    ).toEqual([
      "put the block on the mat",
      "put the block on the corner area of the table",
      "open the top drawer of the chest",
      "put the block in the top drawer of the chest",
      "turn on the hob",
    ]);
  });

  test("objects that look alike are told apart by where they start", async () => {
    const twins = (task) => ({
      ...task,
      objects: task.objects.map((each) => (each.name === "mat_1" ? { ...each, name: "block_2" } : each)),
      goals: [{ ...task.goals[0], destination: { object: "block_2" } }],
    });
    const [task] = await importMadeUp("libero_twins", twins, ["put_the_block_on_the_mat"]);
    expect(placeScene(task, 0).goals[0].sentence).toBe("put the leftmost block on the rightmost block");
  });

  test("the oracle finds the same ones by those words, though one stands higher than the other", async () => {
    // The block is 6 cm nearer the camera than its twin, but so much higher that the picture has it further back.
    const twins = (task) => {
      task.starts[0].qpos.splice(QPOS.block, 3, 0.56 + ORIGIN[0], PLACES.mat[1], 0.25 + ORIGIN[2]);
      return {
        ...task,
        objects: task.objects.map((each) => (each.name === "mat_1" ? { ...each, name: "block_2" } : each)),
        goals: [{ ...task.goals[0], destination: { object: "block_2" } }],
      };
    };
    const [task] = await importMadeUp("libero_high_twin", twins, ["put_the_block_on_the_mat"]);
    const scene = unsettledScene(task.imported);
    const [{ sentence, objects, destination }] = scene.goals;
    const phrases = sentence.replace("put ", "").split(" on ");
    expect(phrases.flatMap((words) => objectsNamed(words, scene))).toEqual([objects[0], destination]);
    expect(phrases).toEqual(["the backmost block", "the frontmost block"]);
  });

  test.each([
    ["on the mat", onMat, { block: [0.52, 0.12, 0.05] }, ["ok"]],
    ["on the mat, over 3 cm from its middle", onMat, { block: [0.535, 0.12, 0.05] }, ["outside"]],
    ["under the mat", onMat, { block: [0.5, 0.12, 0.02], mat: [0.5, 0.12, 0.05] }, ["outside"]],
    ["in the corner", inCorner, { block: [0.64, 0.25, 0.03] }, ["ok"]],
    ["beside the corner", inCorner, { block: [0.66, 0.25, 0.03] }, ["outside"]],
    ["in the open drawer", inDrawer, { block: [0.5, -0.27, 0.12], top: -0.11 }, ["ok", "ok"]],
    [
      "in a drawer that is not open enough",
      inDrawer,
      { block: [0.5, -0.27, 0.12], top: -0.09 },
      ["not-open", "ok"],
    ],
    ["in the other drawer", inDrawer, { block: [0.5, -0.27, 0.04], bottom: -0.11 }, ["not-open", "outside"]],
    ["with the knob turned", turnOn, { knob: 0.51 }, ["ok"]],
    ["with the knob turned too little", turnOn, { knob: 0.49 }, ["not-on"]],
  ])("a start %s is judged as LIBERO would", async (_, task, changes, reasons) => {
    expect(await reasonsWith(task, changes)).toEqual(reasons);
  });

  test("a zone that is turned by quarter turns holds just the points of the turned box, and 1 cm below it", () => {
    const metres = fc.integer({ min: -60, max: 60 }).map((millimetres) => (millimetres + 0.5) / 1000);
    const zone = {
      body: -1,
      pose: at([0, 0, 0], fromRotationVector([0, Math.PI / 2, 0])),
      halfSize: [0.02, 0.03, 0.05],
    };
    fc.assert(
      fc.property(metres, metres, metres, (x, y, z) => {
        const { reason } = checkPredicate(
          { state: { bodies: [at([x, y, z])] } },
          { type: "in-zone", bodies: [0], zone },
        );
        expect(reason === "ok").toBe(Math.abs(x) < 0.05 && Math.abs(y) < 0.03 && z > -0.03 && z < 0.02);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("the strict rule's second", () => {
  /** Runs it, and lets `watch` see the world after each of its steps. */
  function release({ scene, world }, watch) {
    const fork = world.fork();
    const step = fork.step.bind(fork);
    fork.step = (...action) => {
      step(...action);
      watch(fork);
    };
    return holdsAfterRelease(scene, { controlHz: world.controlHz, fork: () => fork });
  }

  test("stops a hand that was turning, where the controller alone would finish the turn", () => {
    started(onMat, 0, (simulation) => {
      for (let step = 0; step < 4; step++) simulation.step("ee_delta", [0, 0, 0, 0, 0, 1, 1]);
      const from = simulation.world.state.robot.hand.orientation;
      const turns = [];
      release(simulation, ({ state }) =>
        turns.push(length(rotationBetween(from, state.robot.hand.orientation))),
      );
      expect(turns).toHaveLength(20);
      expect(Math.max(...turns)).toBeLessThan(0.15);
    });
  });

  test("fails, and throws nothing, if the simulation becomes unstable in it", async () => {
    started(await taskWith(turnOn, { knob: 0.6 }), 0, (simulation) => {
      const unstable = () => {
        throw new InfrastructureError("unstable");
      };
      expect([release(simulation, () => {}), release(simulation, unstable)]).toEqual([true, false]);
    });
  });
});

test("a start that MuJoCo cannot simulate is an error, and not the model's own pose", async () => {
  const task = await taskWith(turnOn, { knob: 1e20 });
  expect(() => placeScene(task, 0)).toThrow(/unstable/);
  const { world, ...scene } = placeScene(turnOn, 0);
  const imported = { ...world.imported, state: world.imported.state.with(8, 1e20) };
  expect(() => Simulation.start({ ...scene, world: { ...world, imported } })).toThrow(/unstable/);
});

describe("an episode", () => {
  async function play(task, policy, options) {
    const environment = await Environment.open({ task, ...options });
    const results = [environment.reset({ seed: 0 })];
    while (!results.at(-1).done) results.push(environment.step(policy.act(results.at(-1).observation)));
    environment.close();
    return results;
  }

  test("ends at the first step at which the goal is true, with the block still in the hand", async () => {
    const [before, last] = (await play(ON_THE_MAT, createPolicy())).slice(-2);
    expect(before).toMatchObject({
      success: false,
      strictSuccess: false,
      subgoals: [{ reason: "unsupported" }],
    });
    expect(last).toMatchObject({
      success: true,
      strictSuccess: true,
      truncated: false,
      observation: { robot: { grasping: true } },
    });
  });

  test("plays the strict rule's second once, however often it is recorded", async () => {
    const [environment, policy] = [await Environment.open({ task: ON_THE_MAT }), createPolicy()];
    let result = environment.reset({ seed: 0 });
    const fork = vi.spyOn(environment.episode.simulation.world, "fork");
    while (!result.done) result = environment.step(policy.act(result.observation));
    expect([environment.record().strictSuccess, environment.record().strictSuccess]).toEqual([true, true]);
    expect(fork).toHaveBeenCalledOnce();
    environment.close();
  });

  test("is a success but no strict one, if the block passes its goal and then leaves it", async () => {
    // It flies through the idle steps, and then passes over the corner at 3 m/s.
    const thrown = (exported) => {
      const { qpos, qvel } = exported.starts[0];
      qpos.splice(QPOS.block, 3, 0.6 + ORIGIN[0], 0.25 + 3 * 0.55, 0.06 + ORIGIN[2]);
      qvel.splice(QPOS.block, 3, 0, -3, 9.81 * 0.275);
      return exported;
    };
    const [task] = await importMadeUp("libero_thrown", thrown, ["put_the_block_in_the_corner"]);
    const results = await play(task.id, { act: () => [0, 0, 0, 0, 0, 0, -1] });
    expect(results).toHaveLength(2);
    expect(results[1]).toMatchObject({ success: true, strictSuccess: false });
  });

  test("that fails runs to its suite's step limit", async () => {
    const [task] = await importMadeUp("libero_spatial_variant", undefined, ["turn_on_the_hob"]);
    const last = (await play(task.id, { act: () => [0, 0, 0, 0, 0, 0, -1] })).at(-1);
    expect(last).toMatchObject({ truncated: true, success: false, observation: { step: 220 } });
  });

  test.each([
    [{ controlHz: 10 }, {}, /runs at LIBERO's 20 steps a second/],
    [{ actionSpace: "joint_position" }, {}, /takes no joint_position actions/],
    [{}, { seed: 3 }, /no start for seed 3. Its seeds are 0..2/],
    [{}, { perturbation: "colors" }, /cannot take the perturbation colors/],
  ])("with %o and %o is refused", async (options, reset, message) => {
    const start = async () =>
      (await Environment.open({ task: ON_THE_MAT, ...options })).reset({ seed: 0, ...reset });
    await expect(start()).rejects.toThrow(message);
  });
});
