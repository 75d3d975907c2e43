"""Serves a model for `score`, and prints its URL: python serve.py FOLDER pictures|blind [ADAPTER]

The answer's JSON is begun for the model, and it only chooses the count or the letter. So an untuned
model is judged by what it knows, and not by whether it keeps to the format. It stops when its input ends.
"""

import base64
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from smolvlm import Message, SmolVlm, shown

# How an answer begins, what can follow, and how it ends.
FORMS = [('{"count": ', "0123456789", "}"), ('{"answer": "', "ABCD", '"}')]


def message_of(request: dict[str, Any]) -> Message:
    return [
        part["text"] if part["type"] == "text" else base64.b64decode(part["image_url"]["url"].split(",")[1])
        for part in request["messages"][-1]["content"]
    ]


@torch.no_grad()
def answer(model: SmolVlm, message: Message) -> str:
    """Empty for any other question, such as the one by which `score` tries the server."""
    for start, choices, end in FORMS:
        if start in str(message[-1]):
            [logits] = model.next_token_logits([model.embedded(message, start)], [1])
            likeliest = logits[torch.cat([model.tokens(choice) for choice in choices])].argmax()
            return start + choices[likeliest] + end
    return ""


def main(folder: str, sight: str, adapter: str | None = None) -> None:
    model = SmolVlm(Path(folder, "features"))
    if adapter:
        PeftModel.from_pretrained(model.network, adapter).merge_and_unload()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = {"role": "assistant", "content": answer(model, shown(message_of(request), sight))}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": reply, "finish_reason": "stop"}]}).encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sys.stdin.read()


if __name__ == "__main__":
    main(*sys.argv[1:])
