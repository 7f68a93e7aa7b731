#!/usr/bin/env python3
"""Usage: relay-model.py FOLDER [FACTS STEM...]

An OpenAI-compatible server on loopback for a model that has no API. Each prompt becomes FOLDER/N.prompt, and is
answered with FOLDER/N.reply once that exists. FOLDER/url has the address. It counts no tokens, so Lorimer estimates them.

With a project's facts.json, the model sees noise for each public function's name, and for each STEM wherever it stands,
so that it cannot recall the API. Its replies are translated back.
"""

import hashlib
import itertools
import json
import re
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

FOLDER = Path(sys.argv[1])
NUMBERS = itertools.count(1)


def noise(name):
    digest = hashlib.sha256(name.encode()).digest()
    return "zq" + "".join(chr(ord("a") + byte % 26) for byte in digest[:5])


FACTS = json.loads(Path(sys.argv[2]).read_text()) if sys.argv[2:] else {"functions": []}
FUNCTIONS = {one["name"]: noise(one["name"]) for one in FACTS["functions"]}
STEMS = {
    case(stem): case(noise(stem))
    for stem in sys.argv[3:]
    for case in (str.lower, str.upper, str.title)
}


def disguised(text):
    text = re.sub(r"\w+", lambda word: FUNCTIONS.get(word[0], word[0]), text)
    for stem, mask in STEMS.items():
        text = text.replace(stem, mask)
    return text


def revealed(text):
    for name, mask in (FUNCTIONS | STEMS).items():
        text = text.replace(mask, name)
    return text


def answer(prompt):
    if prompt == "Reply with the word OK.":
        return "OK"
    reply = FOLDER / f"{next(NUMBERS)}.reply"
    reply.with_suffix(".part").write_text(disguised(prompt))
    reply.with_suffix(".part").rename(reply.with_suffix(".prompt"))
    while not reply.exists():
        time.sleep(1)
    time.sleep(1)
    return revealed(reply.read_text())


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
