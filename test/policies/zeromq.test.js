// What GR00T's and LADDER's servers are sent, and how their answers and failures are read.
import { pack } from "msgpackr";
import { expect, onTestFinished, test } from "vitest";
import { Router } from "zeromq";
import { readServerAddress } from "../../policies/remote/address.ts";
import { decode } from "../../policies/remote/msgpack.ts";
import { readNumbers } from "../../policies/remote/numbers.ts";
import { greetServer, remotePolicy } from "../../policies/remote/policy.ts";
import { readPreset } from "../../policies/remote/preset.ts";
import { withSockets } from "../../policies/remote/zeromq-sockets.ts";
import { InputError } from "../../sim/errors.ts";
import { restingState } from "../../sim/robot/kinematics.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import { endOf, launch } from "../support/cli.js";

const close = (numbers) => numbers.map((value) => expect.closeTo(value, 4));
const numbers = (array) => readNumbers(array).values;
const preset = (fields) => JSON.stringify(fields);

/** `answer(request, socket)` returns the reply, its bytes, or nothing to stay silent. */
async function serve(protocol, typed, answer) {
  const socket = new Router({ linger: 0 });
  onTestFinished(() => socket.close());
  await socket.bind("tcp://127.0.0.1:*");
  const requests = [];
  void (async () => {
    for await (const [client, , bytes] of socket) {
      requests.push(decode(bytes));
      const reply = answer(requests.at(-1), socket);
      if (reply) await socket.send([client, "", Buffer.isBuffer(reply) ? reply : Buffer.from(pack(reply))]);
    }
  })();
  const address = readServerAddress(socket.lastEndpoint.replace("tcp", protocol));
  const settings = {
    address,
    preset: readPreset(typed, protocol),
    timeout: 20,
    greetingTimeout: 20,
    retries: 0,
  };
  return { settings, requests, socket };
}

/** Each picture is as bright as its step. */
const observationAt = (step, robot = restingState(PANDA, PANDA.home)) => ({
  step,
  instruction: "Do it.",
  robot,
  image: async (_, size) => ({ ...size, data: new Uint8Array(3 * size.width * size.height).fill(step) }),
});
const policyOn = (sockets, settings) =>
  remotePolicy(settings, sockets, { id: "a/0/none", seed: 0, robot: PANDA });

/** One episode. Gives the last chunk. */
const play = (settings, observations = [observationAt(0)]) =>
  withSockets(async (sockets) => {
    const policy = policyOn(sockets, settings);
    let actions;
    for (const observation of observations) actions = await policy.act(observation);
    return actions;
  });

/** A third of a turn about (1, 1, 1) takes x to y, y to z, and z to x. So this hand points along the base's x. */
const TURNED = {
  ...restingState(PANDA, PANDA.home),
  hand: { position: [0.5, 0.1, 0.3], orientation: [0.5, 0.5, 0.5, 0.5] },
  opening: 0.02,
};
const ITS_FLANGE = [
  [0, 0, 1, 0.5 - 0.168],
  [1, 0, 0, 0.1],
  [0, 1, 0, 0.3],
  [0, 0, 0, 1],
];
const ladderAnswer = (pose = ITS_FLANGE, gripper = 1) => ({ actions: [{ pose, gripper }] });

test("LADDER's pose is that of a flange 0.168 m behind the pads, both ways, and 1 is open", async () => {
  const { settings, requests } = await serve("ladder", undefined, () =>
    ladderAnswer([ITS_FLANGE, ITS_FLANGE], [1, 0]),
  );
  const actions = await play(settings, [observationAt(0, TURNED), observationAt(2, TURNED)]);
  const [[first], [second]] = requests.map(({ observations }) => observations);
  expect(readNumbers(first.eef_pose)).toMatchObject({ shape: [4, 4], values: close(ITS_FLANGE.flat()) });
  expect(readNumbers(first.gripper)).toEqual({ shape: [], values: [0.25], dtype: "float64" });
  expect([first, second]).toMatchObject([
    { first: true, step: 0, instruction: "Do it." },
    { first: false, step: 2, env: first.env },
  ]);
  expect(actions).toEqual([-1, 1].map((gripper) => close([0.5, 0.1, 0.3, 0.5, 0.5, 0.5, 0.5, gripper])));
});

test("episodes that run at once have an env each, and a finished one's is used again", async () => {
  const { settings, requests } = await serve("ladder", undefined, () => ladderAnswer());
  await withSockets(async (sockets) => {
    const [a, b, c] = [0, 1, 2].map(() => policyOn(sockets, settings));
    await a.act(observationAt(0));
    await b.act(observationAt(0));
    a.close();
    await c.act(observationAt(0));
  });
  await play({ ...settings, firstEnv: 700 });
  expect(requests.map(({ observations }) => observations[0].env)).toEqual([0, 1, 0, 700]);
});

test.each([
  ["zeros", Array(4).fill([0, 0, 0, 0])],
  ["a mirror", ITS_FLANGE.with(1, [-1, 0, 0, 0.1])],
])("a matrix of %s is not read as some rotation", async (_, pose) => {
  const { settings } = await serve("ladder", undefined, () => ladderAnswer(pose));
  expect((await play(settings))[0].slice(3, 7)).toEqual(close([0, 0, 0, 0]));
});

const PICKLE = {
  nd: true,
  kind: Buffer.from("O"),
  type: [["", "|O"]],
  shape: [1],
  data: Buffer.from("\x80\x04."),
};

test.each([
  ["closes", (_, socket) => socket.close(), /it closed the connection/],
  ["sends too much", () => Buffer.alloc(17 * 2 ** 20), /or sent more than 16 MB/],
  ["sends junk", () => Buffer.from([0xdc, 0xff]), /not msgpack/],
  ["sends a pickle", () => ladderAnswer(PICKLE), /"pose" in its answer: its type is \|O/],
  ["sends a vector", () => ladderAnswer([1, 2, 3]), /its shape is \[3\], but LADDER's is \[4, 4\]/],
  ["sends a command too many", () => ladderAnswer(ITS_FLANGE, [1, 1]), /one for each of 1 poses/],
  ["speaks something else", () => ({ action: [] }), /its answer is not LADDER's/],
])("a server that %s is named in the error", async (_, answer, message) => {
  const { settings } = await serve("ladder", undefined, answer);
  const thrown = await play(settings).catch((error) => error);
  expect(thrown.message).toMatch(message);
  expect(thrown.message).toContain(`the policy server ${settings.address.name}: `);
});

test("a silent server is waited for until the timeout", async () => {
  const { settings } = await serve("ladder", undefined, () => undefined);
  await expect(play({ ...settings, timeout: 0.2 })).rejects.toThrow("no answer within 0.2 s (--timeout)");
});

test("a port on which nothing listens is refused without the wait for a greeting", async () => {
  const { settings, socket } = await serve("ladder", undefined, () => undefined);
  await socket.unbind(socket.lastEndpoint);
  const thrown = await greetServer(settings).catch((error) => error);
  expect(thrown).toBeInstanceOf(InputError);
  expect(thrown.message).toMatch(/no handshake with .*: (nothing accepts|it closed)/);
});

test("Ctrl-C, which terminates a worker thread that waits for its answer, exits cleanly", async () => {
  const { settings } = await serve("ladder", undefined, () => void child.kill("SIGINT"));
  const child = launch([`run --task cube-in-bowl --seeds 0 --policy ${settings.address.name}`]);
  expect(await endOf(child)).toMatchObject({ code: 130, stderr: expect.stringContaining("To resume") });
});

const JOINTS = ["gripper_position", "joint_position"];
const DROID = {
  video: [
    [-15, 0],
    ["exterior_image_1_left", "wrist_image_left"],
  ],
  state: [[0], ["eef_9d", ...JOINTS]],
  action: [[...Array(40).keys()], JOINTS],
  language: [[0], ["annotation.language.language_instruction"]],
};
const CHUNK = { gripper_position: [[[0], [1]]], joint_position: [[Array(7).fill(0.1), Array(7).fill(0.2)]] };

const gr00t =
  (modalities = DROID, action = CHUNK) =>
  ({ endpoint }) => {
    if (endpoint === "get_action") return action.error ? action : [action, {}];
    const configs = Object.entries(modalities).map(([name, [delta_indices, modality_keys]]) => [
      name,
      { __ModalityConfig__: true, as_json: { delta_indices, modality_keys } },
    ]);
    return endpoint === "reset" ? {} : Object.fromEntries(configs);
  };

test("GR00T is reset, gets the frame of 15 steps ago with the newest, and has its action's parts joined", async () => {
  const { settings, requests } = await serve("gr00t", "droid", gr00t());
  const actions = await play(
    settings,
    [0, 15, 30, 34].map((step) => observationAt(step)),
  );
  expect(requests.map(({ endpoint }) => endpoint).slice(0, 3)).toEqual([
    "get_modality_config",
    "reset",
    "get_action",
  ]);
  const videos = requests.slice(2).map(({ data }) => data.observation.video.wrist_image_left);
  expect(videos[0].shape).toEqual([1, 2, 180, 320, 3]);
  expect(videos.map(({ data }) => `${data[0]} ${data.at(-1)}`)).toEqual(["0 0", "0 15", "15 30", "15 34"]);
  expect(actions).toEqual([
    [...Array(7).fill(0.1), -1],
    [...Array(7).fill(0.2), 1],
  ]);
});

test("at DROID's own starting pose, eef_9d is the flange with GR00T's axes", async () => {
  const { settings, requests } = await serve("gr00t", "droid-jointpos", gr00t());
  const joints = [0, -1, 0, -4, 0, 3, 0].map((fifths) => (fifths * Math.PI) / 5);
  await play(settings, [observationAt(0, restingState(PANDA, joints))]);
  // The flange is diag(1, -1, -1) there. The position sums Franka's link lengths in the arm's plane.
  expect(numbers(requests[2].data.observation.state.eef_9d)).toEqual(
    close([0.3597, 0, 0.48994, 0, 0, -1, 1, 0, 0]),
  );
  expect(settings.preset).toEqual(readPreset("droid", "gr00t"));
});

test("a release whose DROID has no eef_9d is sent none", async () => {
  const { settings, requests } = await serve("gr00t", "droid", gr00t({ ...DROID, state: [[0], JOINTS] }));
  await greetServer(settings);
  await play(settings);
  expect(Object.keys(requests.at(-1).data.observation.state)).toEqual(JOINTS);
});

test.each([
  [
    { video: [[0], ["wrist_image_left"]] },
    /its video keys are wrist_image_left, but the preset's images are ext/,
  ],
  [{ video: [[-4, 0], DROID.video[1]] }, /video from the steps \[-4, 0\], .* 15 apart/],
  [{ action: [[0, 1, 2, 3], JOINTS] }, /video from the steps \[-15, 0\], .* 4 apart/],
  [{ state: [[0], ["left_arm"]] }, /its state keys are left_arm/],
  [{ state: [[-1, 0], JOINTS] }, /state from the steps \[-1, 0\]/],
  [{ language: [[0], ["task"]] }, /its language key is task/],
  [
    { action: [DROID.action[0], ["eef_9d"]] },
    /its action keys are eef_9d, but the preset reads joint_position/,
  ],
  [{ video: ["N1.5"] }, /does not speak the protocol of GR00T N1.6 or later/],
])("the droid preset is refused for a server with %j", async (changes, message) => {
  const { settings } = await serve("gr00t", "droid", gr00t({ ...DROID, ...changes }));
  const thrown = await greetServer(settings).catch((error) => error);
  expect(thrown).toBeInstanceOf(InputError);
  expect(thrown.message).toMatch(message);
});

test("a GR00T server whose modalities change stops the run", async () => {
  const modalities = { ...DROID };
  const { settings } = await serve("gr00t", "droid", gr00t(modalities));
  const greeted = { ...settings, ...(await greetServer(settings)) };
  modalities.video = [[0], DROID.video[1]];
  await expect(play(greeted)).rejects.toThrow('its greeting has changed in "video"');
});

test.each([
  [{ error: "CUDA out of memory" }, /get_action: CUDA out of memory/],
  [{ joint_position: CHUNK.joint_position }, /"gripper_position" in its answer: it is missing/],
  [{ ...CHUNK, gripper_position: [[[0]]] }, /joint_position \[1, 2, 7\], gripper_position \[1, 1, 1\], but/],
  [{ ...CHUNK, gripper_position: { as_npy: Buffer.from("\x80\x04.") } }, /no .npy array of numbers/],
])("GR00T's answer %# is an error", async (action, message) => {
  const { settings } = await serve("gr00t", "droid", gr00t(DROID, action));
  await expect(play(settings)).rejects.toThrow(message);
});

test.each([
  ["gr00t://Box", "gr00t://box:5555", "tcp://box:5555"],
  ["ladder://[::1]/", "ladder://[::1]:8000", "tcp://[::1]:8000"],
])("%s is %s", (typed, name, url) => {
  expect(readServerAddress(typed)).toMatchObject({ name, url });
});

test.each([
  [() => readServerAddress("gr00t+wss://box"), /no TLS/],
  [() => readServerAddress("ladder://box/v1"), /no paths/],
  [() => readServerAddress("gr00t://token@box"), /variable GR00T_API_TOKEN/],
  [() => readPreset(undefined, "gr00t"), /needs --preset/],
  [() => readPreset("libero", "ladder"), /extends: ladder/],
  [() => readPreset(preset({ extends: "ladder", episode: { env: "seed" } }), "ladder"), /"env" is taken/],
  [
    () => readPreset(preset({ extends: "libero", depth: { d: "main" } }), "gr00t"),
    /only video, state and language/,
  ],
])("what the protocol has no place for is refused: %#", (read, message) => {
  expect(read).toThrow(message);
});
