// Runs the command in a process that is kept for the next command. That saves two seconds each time.
import { fork } from "node:child_process";
import { once } from "node:events";

const END_MARK = /\0exit (\d+)\0$/;
/** A host keeps all that it has loaded, so it is replaced after this many commands. */
const COMMANDS_PER_HOST = 40;
const MOST_IDLE_HOSTS = 2;
const idle = [];

function newHost() {
  const child = fork(new URL("host.js", import.meta.url), { execArgv: [], silent: true });
  return { child, closed: once(child, "close"), commands: 0 };
}

/** The text up to the host's mark, or up to its death. */
function outputOf({ child, closed }, name) {
  return new Promise((resolve) => {
    let text = "";
    child[name].setEncoding("utf8").on("data", (more) => {
      text += more;
      const mark = END_MARK.exec(text);
      if (!mark) return;
      child[name].removeAllListeners("data");
      resolve({ text: text.slice(0, mark.index), code: Number(mark[1]), isAlive: true });
    });
    closed.then(([code]) => resolve({ text, code, isAlive: false }));
  });
}

export function runWarm(words, cwd, env) {
  const host = idle.pop() ?? newHost();
  host.child.send({ words, cwd, env });
  const ended = Promise.all([outputOf(host, "stdout"), outputOf(host, "stderr")]).then(([stdout, stderr]) => {
    const isKept = ++host.commands < COMMANDS_PER_HOST && idle.length < MOST_IDLE_HOSTS;
    if (isKept && stdout.isAlive && !host.child.killed) idle.push(host);
    else host.child.kill("SIGKILL");
    return { code: stdout.code, stdout: stdout.text, stderr: stderr.text };
  });
  return { child: host.child, ended };
}
