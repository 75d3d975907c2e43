// A process that runs the built command once for each message, with the modules and threads of the last one.
// A command is over when a process of its own would exit. Then both outputs get a mark with the exit code.
import "./threads.js";

const main = new URL("../../../dist/harness/cli/main.js", import.meta.url);
let commands = 0;
// Each command adds its listeners.
for (const emitter of [process, process.stdout, process.stderr]) emitter.setMaxListeners(0);

process.on("disconnect", () => process.exit());
process.on("message", async ({ words, cwd, env }) => {
  process.channel.unref();
  process.once("beforeExit", () => {
    for (const output of [process.stdout, process.stderr]) output.write(`\0exit ${process.exitCode ?? 0}\0`);
    process.exitCode = undefined;
    process.channel.ref();
  });
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv.splice(2, Infinity, ...words);
  await import(`${main}?${commands++}`);
});
