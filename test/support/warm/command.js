// Runs the command in a process that is kept for the test file's next command. That saves two seconds each time.
import { fork } from "node:child_process";
import { once } from "node:events";
import { afterAll } from "vitest";

const END_MARK = /\0exit (\d+)\0$/;
const hosts = [];
const idle = [];
afterAll(() => Promise.all(hosts.map(({ child, closed }) => child.kill("SIGKILL") && closed)));

function newHost() {
  const child = fork(new URL("host.js", import.meta.url), { execArgv: [], silent: true });
  const host = { child, closed: once(child, "close") };
  hosts.push(host);
  return host;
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
    if (stdout.isAlive && !host.child.killed) idle.push(host);
    return { code: stdout.code, stdout: stdout.text, stderr: stderr.text };
  });
  return { child: host.child, ended };
}
