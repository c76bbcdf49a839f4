"""Follows docs/classes.md from top to bottom."""

import csv
import shutil
from collections import Counter
from pathlib import Path

from pages import commands, run_example, save_files
from support import ROOT, need_sandbox


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_guide_goes_from_the_roster_to_a_result_that_verifies():
    need_sandbox()
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    save_files(ROOT / "docs/classes.md")
    for command, output in commands(ROOT / "docs/classes.md"):
        run_example(command, output)
        if command.endswith("--until finals/1"):
            assert list(Path("cup/site/matches").glob("3-finals-round-01*"))
            assert not list(Path("cup/site").rglob("3-finals-round-02*"))
    assert list(Path("public/site/matches").glob("3-finals-round-02*"))
    statuses = Counter(row["status"] for row in rows_of("cup/grades.csv"))
    assert statuses == {"played": 25, "left out": 6, "absent": 1}
    assert len(rows_of("cup/private/links.csv")) == 31

    files = [path for path in Path("public").rglob("*") if path.is_file()]
    published = "".join(f"{path}\n{path.read_text('utf-8')}" for path in files).casefold()
    assert "sly puffin" in published
    for person in rows_of("roster.csv"):
        name = person["Full name"].casefold()
        for private in (name, name.replace(" ", "-"), person["Email address"]):
            assert private not in published
