"""A real `referee serve` on a free port of loopback, and the entrants who talk to it."""

import csv
import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from support import need_sandbox, start, wait_for

OUT = Path("season")
ROSTER = """\
name,email,alias
Ana Lima,ana@example.org,Owl
Bob Stone,bob@example.org,Fox
Cyd Young,cyd@example.org,<b>Yak</b>
"""
BOT = """\
import sys
for line in sys.stdin:
    word, *rest = line.split() or [""]
    if word == "start": print("ready", flush=True)
    if word == "legal": moves = rest
    if word == "go":
        print("SAYS", file=sys.stderr, flush=True)
        print("move", moves[PLACE], flush=True)
"""
BROKEN = b"raise SystemExit('<i>no luck</i>')\n"
_direct = build_opener(ProxyHandler({}))


def program(says="hello", place=0):
    """A bot that plays its first or last legal move, and writes to stderr."""
    return BOT.replace("SAYS", says).replace("PLACE", str(place)).encode()


def in_seconds(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def write_contest(**keys):
    """Write contest.yaml, and a roster unless there is one. A key that is None is left out."""
    if not Path("people.csv").exists():
        Path("people.csv").write_text(ROSTER)
    stages = [{"name": "finals", "format": "round-robin", "games": 2}]
    usual = {"name": "Cup", "game": "dominoes", "roster": "people.csv", "stages": stages}
    given = {key: value for key, value in (usual | keys).items() if value is not None}
    Path("contest.yaml").write_text(json.dumps(given))


def links():
    with open(OUT / "private/links.csv", encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


class Server:
    def __init__(self, process, url):
        self.process, self.url = process, url

    def ask(self, path, token=None, body=None, headers=()):
        """The status, and the answer as JSON or text."""
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            response = _direct.open(Request(self.url + path.lstrip("/"), body, headers), timeout=90)
        except HTTPError as error:
            response = error
        with response:
            self.headers, text = response.headers, response.read().decode(errors="replace")
        is_json = "json" in self.headers.get("content-type", "")
        return response.status, json.loads(text) if is_json else text

    def upload(self, token, content, name="bot.py", field="file"):
        head = f'--edge\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"'
        body = b"%s\r\n\r\n%s\r\n--edge--\r\n" % (head.encode(), content)
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.ask("api/submissions", token, body, kind)

    def verdict(self, token, id):
        def settled():
            found = self.ask(f"api/submissions/{id}", token)[1]
            return found["status"] != "queued" and found

        return wait_for(settled, 120)

    def hand_in(self, token, content, name="bot.py"):
        status, answer = self.upload(token, content, name)
        assert status == 202, answer
        return self.verdict(token, answer["id"])

    def join(self, name, code):
        return self.ask("api/teams", body=json.dumps({"name": name, "code": code}).encode())

    def playing(self):
        ratings = self.ask("api/standings")[1]["ratings"]
        return {line["name"]: line for line in ratings if line["active"]}

    @property
    def said(self):
        return Path("server.txt").read_text()

    def wait_until_it_says(self, text):
        wait_for(lambda: text in self.said, 120)

    def kill(self):
        os.kill(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def serving(*flags, port=0):
    """Serve contest.yaml. The ladder rests as soon as every bot has had its first games."""
    need_sandbox()
    words = ("serve", "contest.yaml", "--out", OUT, "--port", port, "--ladder-games", 1, *flags)
    output = Path("server.txt")
    with open(output, "w") as file, start(*words, stdout=file, stderr=subprocess.STDOUT) as process:
        wait_for(lambda: "Serving at" in output.read_text() or process.poll() is not None)
        found = re.search(r"Serving at (\S+)", output.read_text())
        assert found, output.read_text()
        yield Server(process, found[1])
        process.terminate()
        process.wait(60)
    assert "Traceback" not in output.read_text()
