"""The `tableloop` command."""

import os
import sys

from tableloop.node import node_command


def main() -> None:
    # `--policy lerobot:PATH` starts this same Python, which has the user's packages.
    os.environ.setdefault("TABLELOOP_PYTHON", sys.executable)
    command = node_command("dist/harness/cli/main.js")
    # Node takes this process's place, so signals and the exit code need no passing on.
    os.execv(command[0], command + sys.argv[1:])


if __name__ == "__main__":
    main()
