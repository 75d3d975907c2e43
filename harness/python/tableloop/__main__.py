"""The `tableloop` command."""

import os
import sys

from tableloop.node import node_command, node_environment


def main() -> None:
    command = node_command("dist/harness/cli/main.js")
    # Node takes this process's place, so signals and the exit code need no passing on.
    os.execve(command[0], command + sys.argv[1:], node_environment())


if __name__ == "__main__":
    main()
