import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = {
    **os.environ,
    "PYTHONPATH": os.pathsep.join([str(ROOT / "harness/python"), str(ROOT / "test/python")]),
}
SINK = [0.001, 0.002, -0.01, 0, 0, 0.01, -1]


def command(*words):
    """Runs `tableloop WORDS --json`, and expects exit 0."""
    done = subprocess.run(
        [sys.executable, "-m", "tableloop", *map(str, words), "--json"],
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def start_python(code, **options):
    # A shell's background job ignores Ctrl-C, and so would its children.
    code = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{code}"
    return subprocess.Popen(
        [sys.executable, "-c", code], env=ENVIRONMENT, stdout=subprocess.PIPE, text=True, **options
    )


def lines_of(folder):
    return [json.loads(line) for line in (Path(folder) / "episodes.jsonl").read_text().splitlines()]


def children(pid=None):
    """The ids of a process's living children."""
    lists = Path(f"/proc/{pid or os.getpid()}/task").glob("*/children")
    return {int(child) for path in lists for child in path.read_text().split() if is_running(int(child))}


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def addresses_listening_on(port):
    """The kernel's table has IPv4 addresses as hexadecimal words, and the state 0A for listening."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    words = [row[1][:8] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
    return [socket.inet_ntoa(int(word, 16).to_bytes(4, sys.byteorder)) for word in words]


def wait_until_gone(pids):
    deadline = time.monotonic() + 120
    while any(map(is_running, pids)):
        assert time.monotonic() < deadline, "a process was left behind"
        time.sleep(0.05)
