#!/usr/bin/env python3
"""Usage: relay-model.py FOLDER

An OpenAI-compatible server on loopback for a model that has no API. Each prompt becomes FOLDER/N.prompt, and is
answered with FOLDER/N.reply once that exists. FOLDER/url has the address. It counts no tokens, so Lorimer estimates them.
"""

import itertools
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

FOLDER = Path(sys.argv[1])
NUMBERS = itertools.count(1)


def answer(prompt):
    if prompt == "Reply with the word OK.":
        return "OK"
    reply = FOLDER / f"{next(NUMBERS)}.reply"
    reply.with_suffix(".part").write_text(prompt)
    reply.with_suffix(".part").rename(reply.with_suffix(".prompt"))
    while not reply.exists():
        time.sleep(1)
    time.sleep(1)
    return reply.read_text()


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        text = answer(
            "\n\n".join(message["content"] for message in request["messages"])
        )
        self.send_response(200)
        self.end_headers()
        self.wfile.write(
            json.dumps({"choices": [{"message": {"content": text}}]}).encode()
        )


FOLDER.mkdir(parents=True, exist_ok=True)
server = HTTPServer(("127.0.0.1", 0), Relay)
(FOLDER / "url").write_text(f"http://127.0.0.1:{server.server_port}/v1")
server.serve_forever()
