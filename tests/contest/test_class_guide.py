"""Follows docs/classes.md and docs/autograders.md from top to bottom."""

import json
import shlex
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import yaml
from contest_kit import table
from pages import blocks, commands, run_example, save_files
from support import REFEREE, ROOT, need_sandbox


def recount():
    """Each entrant's share of the points in its latest round of marks, from the logs alone."""
    shares = {}
    for folder in sorted(Path("cup/games/1-marks").iterdir()):
        points = defaultdict(list)
        for path in folder.rglob("*.yaml"):
            log = yaml.load(path.read_bytes(), yaml.CSafeLoader)
            seat = 1 - [player["name"] for player in log["players"]].index("random")
            own, other = (log["result"]["ranks"][at] for at in (seat, 1 - seat))
            points[log["players"][seat]["name"]].append((own < other) + (own == other) / 2)
        shares |= {name: str(sum(own) / len(own)) for name, own in points.items()}
    return shares


def test_the_guide_goes_from_the_roster_to_a_result_that_verifies():
    need_sandbox()
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    save_files(ROOT / "docs/classes.md")
    for command, output in commands(ROOT / "docs/classes.md"):
        before = table("cup/gradebook.csv") if "--regrade" in command else None
        run_example(command, output)
        if before:
            both = zip(before, table("cup/gradebook.csv"), strict=True)
            changed = {now["Full name"] for was, now in both if was != now}
            assert changed - {"Ben Carter"} == {"Ines Moreau"}
        if command.endswith("--until finals/1"):
            assert list(Path("cup/site/matches").glob("3-finals-round-01*"))
            assert not list(Path("cup/site").rglob("3-finals-round-02*"))
    assert list(Path("public/site/matches").glob("3-finals-round-02*"))
    statuses = Counter(row["status"] for row in table("cup/grades.csv"))
    assert statuses == {"played": 25, "left out": 6, "absent": 1}
    shares = recount()
    assert len(list(Path("cup/games/1-marks/round-02").rglob("*.yaml"))) == 4
    assert [(row["Email address"], row["score_random"]) for row in table("cup/gradebook.csv")] == [
        (person["Email address"], shares.get(person["alias"], "")) for person in table("roster.csv")
    ]
    assert len(table("cup/private/links.csv")) == 32

    shutil.unpack_archive("public/site/kit.zip", "public/kit")
    Path("public/site/kit.zip").unlink()
    files = [path for path in Path("public").rglob("*") if path.is_file()]
    published = "".join(f"{path}\n{path.read_text('utf-8')}" for path in files).casefold()
    assert "sly puffin" in published
    for person in table("roster.csv"):
        name = person["Full name"].casefold()
        for private in (name, name.replace(" ", "-"), person["Email address"]):
            assert private not in published


def test_the_autograders_example_and_the_recipe_for_gradescope():
    need_sandbox()
    page = ROOT / "docs/autograders.md"
    save_files(page)
    for command, output in commands(page):
        run_example(command, output)
    Path("source").mkdir()
    Path("class.yaml").rename("source/class.yaml")
    Path("submission/bot.py").write_text("def (:")
    [script] = (block for block in blocks(page, "sh") if "# run_autograder" in block)
    script = script.replace("/autograder/", "./")
    script = script.replace("/opt/referee/bin/referee", shlex.join(REFEREE))
    subprocess.run(["sh", "-c", script], check=True, timeout=300)
    assert json.loads(Path("results/results.json").read_text())["score"] == 0
