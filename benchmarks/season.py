"""Has many entrants upload in a season's last minute, while its ladder plays and pages are read.

Run it as `python benchmarks/season.py`. It needs the extra `server`, and the sandbox.
"""

import argparse
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from common import HERE, REFEREE

HOUSE_BOTS = ["random", "heavy", "doubles", "variety", "guesser", "expert"]
SECONDS_TO_START = 20
READERS = 4


def make_upload(number: int, chance: random.Random) -> bytes:
    """Return a zip of a C bot. One in ten has 5 MB of weights, and the rest 50 KB."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("bot.c", f"// {number}\n{(HERE / 'instant.c').read_text()}")
        archive.writestr("weights.bin", chance.randbytes(50_000 if number % 10 else 5_000_000))
    return packed.getvalue()


def ask(url: str, token: str = "", upload: bytes | None = None) -> tuple[float, Any]:
    """Return the seconds that a request took, and its answer."""
    headers = {"Authorization": f"Bearer {token}"}
    if upload is not None:
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="bot.zip"\r\n\r\n'
        upload = head + upload + b"\r\n--edge--\r\n"
        headers["Content-Type"] = "multipart/form-data; boundary=edge"
    start = time.perf_counter()
    with urlopen(Request(url, upload, headers), timeout=120) as response:
        body = response.read()
    return time.perf_counter() - start, json.loads(body) if "/api/" in url else body


def describe(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    median, most = ordered[len(ordered) // 2], ordered[int(0.99 * (len(ordered) - 1))]
    return f"median {median:.3f} s, 99% within {most:.3f} s, slowest {ordered[-1]:.3f} s"


def rush(url: str, folder: Path, deadline: float, seconds: float) -> None:
    with open(folder / "season/private/links.csv", newline="") as file:
        links = list(csv.DictReader(file))
    chance = random.Random(1)
    uploads = [make_upload(number, chance) for number in range(len(links))]
    # The rush grows towards the deadline, and the last upload begins two seconds before it.
    times = [deadline - 2 - seconds * chance.random() ** 2 for _ in links]

    def hand_in(number: int) -> tuple[float, Any]:
        time.sleep(max(times[number] - time.time(), 0))
        return ask(f"{url}api/submissions", links[number]["token"], uploads[number])

    def read_pages(reader: int) -> list[float]:
        taken, own = [], random.Random(reader)
        while time.time() < deadline:
            private = own.choice(links)["path"][1:].partition("#")[0]
            taken += (ask(url + path)[0] for path in ("", "ladder/", "api/standings", private))
            time.sleep(0.2)
        return taken

    time.sleep(max(deadline - 2 - seconds - time.time(), 0))
    games_before = ask(f"{url}api/standings")[1]["games"]
    with ThreadPoolExecutor(len(links) + READERS) as pool:
        readers = pool.map(read_pages, range(READERS))
        answers = list(pool.map(hand_in, range(len(links))))
        pages = [each for taken in readers for each in taken]
    games = ask(f"{url}api/standings")[1]["games"] - games_before
    print(f"{len(answers)} uploads acknowledged: {describe([each for each, _ in answers])}")
    print(f"{len(pages)} pages answered: {describe(pages)}")
    print(f"The ladder played {games} games meanwhile.", flush=True)

    statuses: Counter[str] = Counter()
    for link, content, (_, answer) in zip(links, uploads, answers, strict=True):
        address = f"{url}api/submissions/{answer['id']}"
        while (status := ask(address, link["token"])[1]["status"]) == "queued":
            time.sleep(0.5)
        kept = folder / "season/private/uploads" / answer["id"] / "bot.zip"
        statuses[status if kept.read_bytes() == content else "lost"] += 1
    print(f"{time.time() - deadline:.0f} s after the deadline: {dict(statuses)}", flush=True)
    while not (folder / "season/final/run.yaml").exists():
        time.sleep(0.5)
    print(f"The final began {time.time() - deadline:.0f} s after the deadline.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument(
        "--seconds", type=float, default=58, help="that the uploads are spread over"
    )
    flags = parser.parse_args()
    deadline = time.time() + SECONDS_TO_START + flags.seconds
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        people = (f"Person {number},Bot {number + 5000}\n" for number in range(flags.entrants))
        (folder / "people.csv").write_text("name,alias\n" + "".join(people))
        contest = {
            "game": "dominoes",
            "roster": "people.csv",
            "bots": HOUSE_BOTS,
            "deadline": datetime.fromtimestamp(deadline, UTC).isoformat(),
        }
        (folder / "contest.yaml").write_text(json.dumps(contest))
        words = [*REFEREE, "serve", "contest.yaml", "--out", "season", "--port", "0"]
        with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                if not (first_line := server.stdout.readline()):
                    sys.exit("the server did not start")
                rush(first_line.split()[-1], folder, deadline, flags.seconds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
