"""The process behind `--policy lerobot:PATH`. policies/lerobot/python.ts is the other end."""

import json
import os
import secrets
import threading
import traceback
from collections.abc import Callable
from typing import Any

from tableloop.errors import InputError
from tableloop.server import PolicyServer, report_exception

Reply = Callable[[Any], None]

DOWNLOADS = {
    "model": {"ignore_patterns": ["checkpoints/*", "*training_state/*", "*.mp4"]},
    "dataset": {"allow_patterns": ["*meta/info.json", "*meta/stats.json", "*meta/tableloop/*"]},
}


def _download(reply: Reply, kind: str, repo_id: str, revision: str, cache: str) -> None:
    from huggingface_hub import snapshot_download

    try:
        reply(
            snapshot_download(
                repo_id, repo_type=kind, revision=revision or None, cache_dir=cache or None, **DOWNLOADS[kind]
            )
        )
    except Exception as error:
        raise InputError(f"{repo_id} is no folder here, and the Hub did not give it: {error}") from None


def _serve(reply: Reply, folder: str, device: str, episode_key: str) -> None:
    from tableloop.lerobot_policy import CheckpointPolicy

    policy = CheckpointPolicy(folder, device, episode_key)
    # Other users of this machine can reach the port, but cannot guess the path.
    path = f"/{secrets.token_hex(16)}"
    server = PolicyServer(policy.start_episode, "127.0.0.1", 0, {"concurrency": 1}, path)
    reply({"url": f"ws://127.0.0.1:{server.port}{path}", "device": policy.device})
    server.run(on_error=report_exception)


def _exit_with_parent() -> None:
    """Nothing is written to standard input, so this read ends when the parent does."""
    os.read(0, 1)
    os._exit(1)


def main(descriptor: int, command: str, *words: str) -> None:
    def write(**message: Any) -> None:
        os.write(descriptor, json.dumps(message).encode() + b"\n")

    os.set_inheritable(descriptor, False)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    commands: dict[str, Callable[..., None]] = {"download": _download, "serve": _serve}
    try:
        commands[command](lambda value: write(value=value), *words)
    except InputError as error:
        write(failure=str(error))
    except ModuleNotFoundError as error:
        write(missing=str(error))
    except Exception as error:
        traceback.print_exc()
        write(failure=f"LeRobot cannot load {words[0]}: {type(error).__name__}: {error}")
