import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { pack } from "msgpackr";
import sharp from "sharp";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { replay } from "../../harness/index.ts";
import { readGreeting } from "../../policies/remote/greeting.ts";
import { readManifest } from "../../results/store/run-folder.ts";
import { packageFile } from "../../sim/package-file.ts";
import { endOf, expectRefusal, launch, launchWarm, linesOf, summaryOf, tableloop } from "../support/cli.js";
import { episodeCounter, fakeModelServer, fakePolicyServer } from "../support/fakes.js";
import { allText, newFile, newFolder } from "../support/files.js";
import { importMadeUp, MAT_POLICY, ON_THE_MAT } from "../support/imported.js";
import { seeing, WRITERS } from "../support/model-habits.js";
import { moodyPolicy, WAIT } from "../support/moods.js";
import { needRedis } from "../support/outside.js";

const PASSWORD = "open-sesame";
const SECRET = { TABLELOOP_REDIS_PASSWORD: PASSWORD };
const { policy, mood, begun } = moodyPolicy();
const TASK = readFileSync(packageFile("examples/task.yaml"));
const flagsWith = (task) => [
  ..."--name moody --max-steps 8 --seeds 0..7 --task".split(" "),
  task,
  "--policy",
  policy,
];
let calm;
beforeAll(async () => {
  calm = await summaryOf(flagsWith(newFile("mine.yaml", TASK)));
});

function own(child) {
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

/** A Redis that keeps nothing on disk, on a free port. */
async function startRedis(context) {
  const program = needRedis(context);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const flags = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--requirepass", PASSWORD];
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      redis.child = own(spawn(program, flags, { cwd: newFolder() }));
      let log = "";
      redis.child.stdout.on("data", (text) => (log += text));
      await vi.waitFor(() => expect(log).toContain("Ready to accept"), WAIT);
    },
    async kill() {
      redis.child.kill("SIGKILL");
      await once(redis.child, "close");
    },
  };
  await redis.start();
  return redis;
}

function start(parts, env) {
  const { child, ended } = launchWarm(parts, { ...SECRET, ...env });
  let hasEnded = false;
  ended.then(() => (hasEnded = true));
  onTestFinished(() => hasEnded || child.kill("SIGKILL"));
  return { child, ended };
}

/** The task file is gone by the time that a worker starts. */
async function startRun({ url }, ...more) {
  const [task, out] = [newFile("mine.yaml", TASK), newFolder()];
  const run = start(["run --json --queue", url, flagsWith(task), "--out", [out], ...more]);
  await vi.waitFor(() => expect(allText(out)).toContain("formatVersion"), WAIT);
  rmSync(task);
  return { ...run, out };
}

const WORKER = "worker --once --json --workers 1 --concurrency 1 --queue";
const startWorker = ({ url }, env, ...more) => start([WORKER, url, ...more], env);

async function startMoody(redis, how, episode) {
  const env = mood(how, episode);
  const worker = startWorker(redis, env);
  await vi.waitFor(() => expect(begun(env)).toBe(true), WAIT);
  return { ...worker, goOn: () => rmSync(env.marker) };
}

async function expectWhole({ ended, out }) {
  const { code, json, stderr } = await ended;
  expect(code, stderr).toBe(0);
  expect(json).toEqual({ ...calm, out, picture: json.picture });
  expect(linesOf(out).length).toBe(8);
  expect(allText(out) + stderr).not.toContain(PASSWORD);
  return stderr;
}

test("three workers give the summary of one machine, and leave no episode in Redis", async (context) => {
  const redis = await startRedis(context);
  const run = await startRun(redis);
  const workers = await Promise.all([1, 2, 3].map(() => startMoody(redis, "pause", 1)));
  for (const { goOn } of workers) goOn();
  await expectWhole(run);
  const counts = await Promise.all(workers.map(async ({ ended }) => (await ended).json.episodes));
  expect([Math.min(...counts) > 0, counts[0] + counts[1] + counts[2]]).toEqual([true, 8]);
  expect((await replay(run.out)).divergence).toBe(null);
  const client = new Redis(redis.url, { password: PASSWORD });
  const keys = await client.keys("*");
  client.disconnect();
  expect(keys.filter((key) => /:e[0-9a-f]{24}|offer/.test(key))).toEqual([]);
});

test("the episodes of a killed worker and of a frozen one pass to a third, and count once when it thaws", async (context) => {
  const redis = await startRedis(context);
  const run = await startRun(redis);
  const [killed, frozen] = await Promise.all([1, 2].map(() => startMoody(redis, "pause", 2)));
  killed.child.kill("SIGKILL");
  frozen.child.kill("SIGSTOP");
  // Its sixth episode can only begin once it has taken over both of theirs.
  const third = await startMoody(redis, "pause", 6);
  frozen.goOn();
  frozen.child.kill("SIGCONT");
  third.goOn();
  await expectWhole(run);
});

test("a worker outlasts an episode that hangs", async (context) => {
  const redis = await startRedis(context);
  const run = await startRun(redis, "--hang-timeout 2");
  await startMoody(redis, "loop", 2);
  await expectWhole(run);
});

test("a Redis that restarts with nothing costs no episode", async (context) => {
  const redis = await startRedis(context);
  const run = await startRun(redis);
  const worker = await startMoody(redis, "pause", 4);
  await redis.kill();
  worker.goOn();
  await redis.start();
  expect(await expectWhole(run)).toMatch(/broke[\s\S]*is back/);
});

test("a worker with another model or other versions is refused, and the run says so", async (context) => {
  const redis = await startRedis(context);
  const run = await startRun(redis);
  const copy = (more) => newFile("copy.mjs", readFileSync(policy) + more);
  expectRefusal(
    await startWorker(redis, {}, "--policy", [copy("\n")]).ended,
    /refused: policy file in the run is \w+, here \w+/,
  );

  const client = new Redis(redis.url, { password: PASSWORD });
  onTestFinished(() => client.disconnect());
  const [key] = await client.keys("tableloop:offer:*");
  const offer = await client.get(key);
  await client.set(key, offer.replace(/"three":"[^"]+"/, '"three":"0.1.0"'));
  expectRefusal(await startWorker(redis).ended, /refused: three version in the run is 0\.1\.0, here/);
  await client.set(key, offer);

  startWorker(redis, {}, "--policy", [copy("")]);
  expect(await expectWhole(run)).toMatch(/has left: this worker is refused: policy file/);
});

test("a worker passes over a run that was stopped just before it came, and serves the next", async (context) => {
  const { url } = await startRedis(context);
  const client = new Redis(url, { password: PASSWORD });
  onTestFinished(() => client.disconnect());
  const offers = () => client.keys("*:offer:*");
  const stopped = await startRun({ url });
  await vi.waitFor(async () => expect(await offers()).toHaveLength(1), WAIT);
  stopped.child.kill("SIGINT");
  await stopped.ended;
  const worker = startWorker({ url }, {});
  await vi.waitFor(async () => expect(await client.info("commandstats")).toContain("mget"), WAIT);
  // As its expiry would, 20 s later.
  await client.del(await offers());
  await expectWhole(await startRun({ url }));
  expect((await worker.ended).json).toEqual({ episodes: 8 });
});

test("a password in the address is not in the command that resumes", async (context) => {
  const { url } = await startRedis(context);
  const run = await startRun({ url: `${url.replace("//", `//:${PASSWORD}@`)}?password=${PASSWORD}` });
  run.child.kill("SIGINT");
  const { stderr } = await run.ended;
  expect(stderr).toMatch(/To resume:\n.*:\[key\]@.*password=\[key\].*\n.*Put yours back.* in --queue/);
  expect(allText(run.out) + stderr).not.toContain(PASSWORD);
});

test("a wrong password and a Redis that is down exit 2, and one that stays away exits 3", async (context) => {
  const redis = await startRedis(context);
  const wrong = await tableloop("worker --queue", redis.url.replace("//", "//:guess@"));
  expectRefusal(wrong, /WRONGPASS.*TABLELOOP_REDIS_PASSWORD/);
  expect(wrong.stderr).not.toContain("guess");
  expectRefusal(await tableloop("worker --queue", redis.url.replace("//", "//:100%@")), /as %25/);
  const run = await startRun(redis, "--timeout 2");
  await redis.kill();
  expect(await run.ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("has been away for 2 s"),
  });
  expectRefusal(await start(["run --queue", redis.url]).ended, /cannot use Redis .*ECONNREFUSED/);
});

/** Two workers could each take four episodes. The server is silent until both have joined, and it has `waitsFor` episodes. */
async function serveByQueue(redis, { greeting, onAnswer, waitsFor = 1 }, ...more) {
  const counter = episodeCounter();
  const held = [];
  let log = "";
  const release = () => {
    if (log.split("has joined").length < 3 || counter.most < waitsFor) return;
    for (const socket of held.splice(0)) socket.send(pack(new Map([["actions", [0, 0, 0, 0, 0, 0, -1]]])));
  };
  const answer = (_, socket) => {
    counter.ask(socket);
    onAnswer?.();
    held.push(socket);
    release();
  };
  const preset = newFile("preset.yaml", "action: { space: ee_delta }");
  const { flags } = await fakePolicyServer(answer, { greeting, preset });
  const out = newFolder();
  const run = start([
    "run --task cube-in-bowl --seeds 0..5 --max-steps 30 --queue",
    redis.url,
    flags,
    ["--out", out],
    ...more,
  ]);
  run.child.stderr.on("data", (text) => {
    log += text;
    release();
  });
  const workers = [1, 2].map(() => startWorker(redis, {}, "--concurrency 4"));
  const { code } = await run.ended;
  await Promise.all(workers.map(({ ended }) => ended));
  return { code, stderr: log, out, most: counter.most };
}

test.for([
  [1, "--retries 0"],
  [5, "--concurrency 5"],
])(
  "a policy server gets %d at a time from all machines together, with %s",
  async ([most, flags], context) => {
    expect(await serveByQueue(await startRedis(context), { waitsFor: most }, flags)).toMatchObject({
      code: 0,
      most,
    });
  },
);

test("a queue's run stores its server's greeting, and stops when that changes", async (context) => {
  let answers = 0;
  const server = { greeting: () => ({ step: answers < 60 ? 1000 : 2000 }), onAnswer: () => answers++ };
  const { code, stderr, out } = await serveByQueue(await startRedis(context), server);
  expect(stderr).toMatch(/its greeting has changed in "step"/);
  expect([code, linesOf(out).length, answers]).toEqual([2, 2, 60]);
  expect(readManifest(out).hashes.greeting).toBe(readGreeting({ step: 1000 }, {}).greetingHash);
});

test("a model's keys stay out of Redis, and a worker brings its own", async (context) => {
  const redis = await startRedis(context);
  const { flags, baseUrl, requests } = await fakeModelServer(seeing(WRITERS["yx-1000"]), {
    path: "/sk-in-path/v1",
  });
  const out = newFolder();
  const inNewProcess = (parts, env) => endOf(own(launch(parts, { ...SECRET, ...env })));
  const ended = inNewProcess([
    "run --json --task cube-in-bowl --seeds 0 --max-steps 1 --policy scripted --grounding vlm",
    flags,
    ["--model-options", '{"api_key":"run-key"}', "--queue", redis.url, "--out", out],
  ]);
  const client = new Redis(redis.url, { password: PASSWORD });
  onTestFinished(() => client.disconnect());
  await vi.waitFor(async () => expect(await client.keys("*:offer:*")).toHaveLength(1), WAIT);
  const offer = await client.get((await client.keys("*:offer:*"))[0]);
  expect(offer).not.toMatch(/sk-in-path|run-key/);
  expect(JSON.parse(offer).job.vlm.coordinates).toBe("yx-1000");
  inNewProcess([WORKER, redis.url], {
    OPENAI_BASE_URL: baseUrl,
    TABLELOOP_MODEL_OPTIONS: '{"api_key":"worker-key"}',
  });
  expect((await ended).json).toMatchObject({ episodes: 1, errors: 0 });
  expect(requests.at(-1).api_key).toBe("worker-key");
});

test("a worker needs the import of an imported task, and the run folder gets its assets", async (context) => {
  const redis = await startRedis(context);
  await importMadeUp();
  const flags = ["--task", ON_THE_MAT, "--policy", MAT_POLICY, "--seeds", "0", "--max-steps", "4"];
  const run = start(["run --json --queue", redis.url, flags, ["--out", newFolder()]]);
  const without = await startWorker(redis, { TABLELOOP_CACHE: newFolder() }).ended;
  expectRefusal(without, /import libero --suite libero_toy --python/);
  expect((await startWorker(redis).ended).code).toBe(0);
  const [queued, local] = [(await run.ended).json, await summaryOf(flags)];
  expect(queued.digest).toBe(local.digest);
  expect(readdirSync(join(queued.out, "assets"))).toEqual(readdirSync(join(local.out, "assets")));
});

test("a table's image reaches a worker that has never seen it, and the run folder keeps it", async (context) => {
  const redis = await startRedis(context);
  const image = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const setup = newFile("lab.json", JSON.stringify({ table: { texture: newFile("red.png", image) } }));
  const flags = [
    "run --json --task cube-in-bowl --planner oracle --seeds 0 --max-steps 2 --setup",
    [setup],
    "--out",
    [newFolder()],
  ];
  const run = start([...flags, "--queue", redis.url], { TABLELOOP_CACHE: newFolder() });
  const worker = await startWorker(redis, { TABLELOOP_CACHE: newFolder() }).ended;
  expect(worker.code, worker.stderr).toBe(0);
  const { out, errors } = (await run.ended).json;
  expect([errors, readdirSync(join(out, "assets")).length]).toEqual([0, 1]);
});

test("a worker refuses a custom goal whose module is missing, and takes it once it is back", async (context) => {
  const redis = await startRedis(context);
  const [folder, out] = [newFolder(), newFolder()];
  const [task, module] = ["between.yaml", "between.mjs"].map((name) => {
    cpSync(packageFile(`examples/${name}`), join(folder, name));
    return join(folder, name);
  });
  const run = start([
    "run --json --policy idle --seeds 0 --max-steps 2 --task",
    [task],
    "--queue",
    redis.url,
    "--out",
    [out],
  ]);
  await vi.waitFor(() => expect(allText(out)).toContain("formatVersion"), WAIT);
  // A warm process may have loaded this module for another test.
  const newWorker = () => endOf(own(launch([WORKER, redis.url], SECRET)));
  const source = readFileSync(module, "utf8");
  rmSync(module);
  expectRefusal(await newWorker(), /between\.mjs is no file\s+Copy the run's goal module/);
  writeFileSync(module, source);
  expect((await startWorker(redis).ended).code).toBe(0);
  expect((await run.ended).json).toMatchObject({ episodes: 1, errors: 0 });
});
