"""A season's folder in the first format, which must always open. Never regenerate it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from seasons import OUT, in_seconds, links, serving
from support import run

from referee.contest.record import ContestRecord

SAMPLE = Path(__file__).parent / "season-format-1"


def test_it_keeps_its_links_uploads_and_games_and_goes_on_to_its_final():
    shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)
    before, logs = links(), {path: path.read_bytes() for path in OUT.glob("ladder/games/*/*")}
    contest = json.loads(Path("contest.yaml").read_text())
    Path("contest.yaml").write_text(json.dumps(contest | {"deadline": in_seconds(-1)}))
    with serving() as server:
        server.wait_until_it_says("The final has been played")
        entrants = {
            name: server.ask("api/entrant", row["token"])[1] for name, row in before.items()
        }
        versions = {name: line["version"] for name, line in server.playing().items()}
    assert links() == before
    assert {
        name: [u["status"] for u in each["submissions"]] for name, each in entrants.items()
    } == {
        "Owl": ["replaced", "playing", "refused"],
        "Fox": ["playing"],
        "<b>Yak</b>": ["playing"],
    }
    assert versions == {"Owl": 2, "Fox": 1, "<b>Yak</b>": 1}
    assert len(logs) == 32
    assert all(path.read_bytes() == content for path, content in logs.items())
    assert sorted(ContestRecord.read(OUT / "final").playing) == sorted(before)
    run("verify", OUT / "ladder", OUT / "final")


def test_a_later_or_damaged_database_is_refused():
    shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)
    words = ("serve", "contest.yaml", "--out", OUT, "--new-link", "Owl")
    with closing(sqlite3.connect(OUT / "private/season.db")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "a later referee" in run(*words, expect=2).stderr
    (OUT / "private/season.db").write_text("no database " * 100)
    assert "season.db: file is not a database" in run(*words, expect=1).stderr
