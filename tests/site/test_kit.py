"""The kit works where it is unzipped, and holds nothing private."""

import json
import os
import shlex
import shutil
import time
from pathlib import Path
from zipfile import ZipFile

import pytest
from authoring import FIVES, write
from sites import SEED, contents, play_contest, random_bots, unzipped, warnings_of
from support import run, run_json

import referee
from referee.contest.file import read_contest_file
from referee.contest.record import ContestRecord
from referee.engine.limits import merge_limits
from referee.output.site.build import build_site

HEAP = Path(FIVES).parent.parent / "heap"
STAGES = [{"format": "round-robin", "games": 2}]


def kit_of(out, *flags):
    """Return the text of each file in the run's kit, by its name within the kit's folder."""
    run("report", out, *flags)
    return {name.partition("/")[2]: text for name, text in unzipped(f"{out}/site/kit.zip").items()}


def game_files(kit):
    return {name.removeprefix("game/") for name in kit if name.startswith("game/")}


def follow_readme(out, bot=None):
    """Unzip the kit, take the organiser's files away, and do as its README says."""
    with ZipFile(out / "site/kit.zip") as archive:
        archive.extractall("entrant")
    [folder] = Path("entrant").iterdir()
    if bot:
        write(folder / "my_bot/bot.py", bot)
    shutil.rmtree(out.parent)
    lines = (folder / "README.md").read_text().splitlines()
    *copies, check = (shlex.split(line) for line in lines if line.startswith("    "))
    for *_, source, target in copies:
        shutil.copytree(folder / source, folder / target)
    return run_json(*check[1:], "--only", "answers", cwd=folder)


@pytest.fixture
def home():
    Path("organiser").mkdir()
    return Path("organiser").absolute()


def heap_contest(home, yaml, judge="", **keys):
    shutil.copytree(HEAP, home, dirs_exist_ok=True)
    write(home / "heap.yaml", f"name: heap\noptions: {{size: 8, map: none}}\n{yaml}\n")
    write(home / "judge.py", (HEAP / "judge.py").read_text() + judge)
    stages = keys.pop("stages", STAGES)
    return play_contest(home, ["timid.py", "perfect.py"], stages, game="heap.yaml", **keys)


def test_the_check_has_the_first_stages_conditions(home):
    stages = [
        {**STAGES[0], "table": 3, "limits": {"tc": "40/9+0.75"}, "options": {"penalty": 7}},
        {"format": "single-elimination", "games": 2, "extra_sets": 0, "limits": {"bank": "9s"}},
    ]
    keys = {"options": {"rack_size": 2}, "limits": {"memory": "300MB"}, "game": "dendoku"}
    out = play_contest(home, random_bots(3), stages, adjudicate={"max_moves": 3}, **keys)
    build_site(out)
    played = ContestRecord.read(out).all_settings
    checked = follow_readme(out)
    assert checked["ok"]
    assert (checked["options"], checked["limits"]) == (
        played[0].options,
        played[0].limits.to_json(),
    )
    file = read_contest_file(Path("entrant/cup-kit/contest.yaml"), needs_bots=False)
    assert [stage.table for stage in file.stages] == [3, 2]
    assert merge_limits(file.limits, file.stage_keys[1].limits) == played[1].limits
    assert {**file.options, **file.stage_keys[1].options} == played[1].options
    assert "rack_size=2 penalty=7" in Path("entrant/cup-kit/my_bot/bot.py").read_text()


def test_a_chess_clock_and_its_rules_of_adjudication_are_kept(home):
    keys = {
        "limits": {"tc": "40/60+1"},
        "adjudicate": {"max_moves": 2, "resign": "movecount=3,score=600,twosided=true"},
    }
    out = play_contest(home, random_bots(2), STAGES, game="chess", **keys)
    write("kit.yaml", kit_of(out)["contest.yaml"])
    limits = read_contest_file(Path("kit.yaml"), needs_bots=False).limits
    assert limits == ContestRecord.read(out).settings.limits


def test_a_users_game_comes_with_its_modules_data_and_drawing(home):
    code = Path(FIVES).read_text().replace("    rules = 1", '    drawing = "draw.js"')
    code += "\nimport helper\n# Compare with 'solution.py'.\n"
    write(home / "fives.py", code)
    write(home / "helper.py", "open(__file__.replace('helper.py', 'cards.txt')).close()")
    for name in ("cards.txt", "draw.js", "draw.css", "solution.py", "notes.txt"):
        write(home / name, "")
    out = play_contest(home, random_bots(2), STAGES, game="fives.py")
    assert "solution.py" in warnings_of(out)
    kit = kit_of(out, "--game", home / "fives.py")
    assert game_files(kit) == {"fives.py", "helper.py", "cards.txt", "draw.js", "draw.css"}
    assert follow_readme(out)["ok"]


def test_an_outside_game_is_in_the_kit_though_the_report_lacks_its_file(home):
    out = heap_contest(home, "judge: python3 judge.py {seed} {size}")
    assert set(kit_of(out)) == {"README.md", "contest.yaml", "game/heap.yaml", "game/judge.py"}
    assert follow_readme(out, (HEAP / "timid.py").read_text())["ok"]


def test_an_openspiel_game_needs_only_the_extra(home):
    out = play_contest(home, random_bots(2), STAGES, game="openspiel:kuhn_poker")
    assert "extra openspiel" in kit_of(out)["README.md"]
    assert follow_readme(out)["ok"]


def test_nothing_private_is_in_the_kit(home):
    run("new", "python", home / "teacher", "--game", "dominoes")
    write(home / "teacher/notes.txt", "BASELINE-CODE")
    stages = [{"format": "benchmark", "games": 2, "against": {"teacher": "10%"}}]
    languages = {".rb": "ruby {main}", ".x": f"{home}/x {{main}}"}
    out = play_contest(home, random_bots(2), stages, join_code="OPEN-SESAME", languages=languages)
    kit = kit_of(out)
    for secret in (SEED, "OPEN-SESAME", "BASELINE-CODE", "teacher", "Contender", str(home)):
        assert secret not in json.dumps(kit) + (out / "site/rules.html").read_text()
    write("kit.yaml", kit["contest.yaml"])
    [ruby] = read_contest_file(Path("kit.yaml"), needs_bots=False).languages
    assert ruby.recipe("a.rb").run == ("ruby", "./a.rb")


JUDGE = "judge: python3 judge.py {seed} {size}\n"
FINAL = [*STAGES, {**STAGES[0], "options": {"map": "maps/final.txt"}}]


@pytest.mark.parametrize(
    ("yaml", "judge", "stages", "more"),
    [
        (JUDGE + "build: sh -c true", "", STAGES, set()),
        (JUDGE, "\nBOTS, MAPS = f'{__name__}.py', 'maps/*.txt'", STAGES, set()),
        (
            JUDGE,
            "\nFILES = 'perfect.py', 'contest.yaml', '.env', 'maps/open.txt'",
            STAGES,
            {"open"},
        ),
        (JUDGE + "files: [maps, '*.py', '*.yaml']", "", FINAL, {"open", "solution"}),
    ],
    ids=["whole folder", "pattern", "named secrets", "listed secrets"],
)
def test_an_outside_games_folder_is_not_given_away(home, yaml, judge, stages, more):
    for name in ("solution.py", ".env", "maps/open.txt", "maps/final.txt"):
        write(home / name, "")
    out = heap_contest(home, yaml, judge, stages=stages)
    assert "kit has only part of the game" in warnings_of(out)
    kit = kit_of(out)
    assert {Path(name).stem for name in game_files(kit)} == {"heap", "judge", *more}
    assert "ask the organiser" in kit["README.md"].replace("\n", " ")


@pytest.mark.parametrize("season", [".", "season"])
def test_what_lies_beside_the_run_is_not_given_away(home, season):
    shutil.copytree(HEAP, home, dirs_exist_ok=True)
    write(home / "heap.yaml", (HEAP / "heap.yaml").read_text() + "files: ['*']")
    write(home / season / "private/links.csv", "TOKEN")
    write(home / "cup.yaml", "game: heap.yaml\njoin_code: TOKEN")
    referee.league(contest=home / "cup.yaml", out=home / season / "ladder", games=0)
    kit = kit_of(home / season / "ladder")
    assert "judge.py" in game_files(kit)
    assert "TOKEN" not in json.dumps(kit)


def test_a_game_with_a_local_path_is_left_out(home):
    out = heap_contest(home, f"judge: python3 {home}/judge.py {{seed}} {{size}}")
    assert "heap.yaml has a local path" in warnings_of(out)
    assert "Ask the organiser for the game" in kit_of(out)["README.md"]
    assert str(home) not in str(contents(out / "site"))


def test_a_bot_stays_private_when_a_later_command_does_not_name_it(home):
    shutil.copytree(HEAP, home, dirs_exist_ok=True)
    write(home / "judge.py", (HEAP / "judge.py").read_text() + "\nBEST = 'perfect.py'")
    league = ("league", home / "heap.yaml", "--out", "ladder", "--games", 0)
    assert "perfect.py" in run(*league, home / "perfect.py").stderr
    assert "kit" not in run(*league, home / "timid.py").stderr
    assert game_files(kit_of("ladder")) == {"heap.yaml", "judge.py"}


def test_the_same_conditions_give_the_same_bytes_and_are_not_written_twice(home, monkeypatch):
    out = play_contest(home, random_bots(2), STAGES)
    kit = build_site(out).page.with_name("kit.zip")
    written = os.stat(kit).st_mtime_ns
    build_site(out)
    assert os.stat(kit).st_mtime_ns == written
    other = play_contest(Path.cwd(), random_bots(3), STAGES, seed=SEED[::-1])
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert build_site(other).page.with_name("kit.zip").read_bytes() == kit.read_bytes()


@pytest.mark.parametrize("name", ["kit.zip", "rules.html"])
def test_an_organisers_own_file_is_not_replaced(home, name):
    out = play_contest(home, random_bots(2), STAGES)
    file = build_site(out).page.with_name(name)
    file.write_text("mine")
    with pytest.raises(referee.InputError, match=f"{name} would be replaced"):
        build_site(out)
    assert file.read_text() == "mine"
