"""The Python end of `Worker` in ../peers/worker.js: one JSON call a line in, one JSON reply a line out."""

from __future__ import annotations

import io
import json
import sys


def serve(target: object) -> None:
    """A request names a method of `target` as its "call", and gives that method's arguments."""
    # At its first import, LIBERO asks where to keep its datasets.
    requests, sys.stdin = sys.stdin, io.StringIO("n\n")
    with open(3, "w", buffering=1) as replies:
        for line in requests:
            request = json.loads(line)
            print(json.dumps(getattr(target, request.pop("call"))(**request)), file=replies)
