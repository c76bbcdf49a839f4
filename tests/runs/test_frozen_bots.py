"""A run plays each bot as it was at the start, and the bot still finds what lies near it."""

import shutil
from pathlib import Path

import pytest
from support import games_in

import referee
from referee.bots import samples
from referee.matches.run import MatchRequest, run_match
from referee.runs.observer import Observer

LOOP = """
import sys
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start": print("ready", flush=True)
    if word == "legal": legal = rest
    if word == "go": print("note", NOTE, "\\nmove", legal[0], flush=True)
"""
STORED = Path(__file__).parent.parent / "editions" / "half-played-1"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def notes(out="out"):
    logs = map(referee.load_log, Path(out, "games").iterdir())
    return {turn.note or turn.forfeit for log in logs for turn in log.turns} - {None}


def play(bot, games=2, out="out"):
    return referee.match("dominoes", [bot, "random"], games=games, out=out, fresh=True, jobs=1)


def play_and_then(bot, change):
    class Meddler(Observer):
        def played(self):
            if changes:
                changes.pop()()

    changes = [change]
    request = MatchRequest(
        "dominoes", [bot, "random"], games=6, out=Path("out"), fresh=True, jobs=1
    )
    run_match(request, Meddler())
    assert not changes


@pytest.mark.parametrize("bot", ["mine/main.py", "mine", "python3 mine/main.py --deep", "link.py"])
def test_edits_during_a_match_do_not_reach_it(bot):
    def edit():
        write("mine/main.py", "NOTE = 'edited'" + LOOP)
        write("mine/helper.py", "NOTE = 'edited'" * (bot != "link.py") or "NOTE = 'old'")

    write("mine/main.py", "from helper import NOTE" + LOOP)
    write("mine/helper.py", "NOTE = 'old'")
    Path("link.py").symlink_to("mine/main.py")
    play_and_then(bot, edit)
    assert notes() == {"old"}


@pytest.mark.parametrize("bot", ["mine", "python3 mine/main.py"])
def test_a_bot_may_be_moved_during_a_match(bot):
    write("mine/main.py", "NOTE = 'here'" + LOOP)
    play_and_then(bot, lambda: Path("mine").rename("moved"))
    assert notes() == {"here"}


@pytest.mark.parametrize(
    ("bot", "current"),
    [("code/mine/main.py", "mine"), ("code/mine", "mine"), ("python3 code/mine/main.py", "top")],
)
def test_it_finds_the_modules_and_data_near_it(bot, current):
    finder = """
import importlib, pathlib
here = pathlib.Path(__file__).resolve().parent
texts = [(here / name).read_text() for name in ("data/weights.log", "../shared", "../../where")]
NOTE = "-".join([*texts, importlib.import_module("plug" + "in").WORD, open("where").read()])
"""
    for name, text in {
        "code/mine/main.py": finder + LOOP,
        "code/mine/plugin.py": "WORD = 'plugin'",
        "code/mine/data/weights.log": "weights",
        "code/mine/where": "mine",
        "code/shared": "shared",
        "where": "top",
    }.items():
        write(name, text)
    play(bot)
    assert notes() == {f"weights-shared-top-plugin-{current}"}
    assert not [path for path in Path("out").rglob("*") if path.is_symlink()]


def test_data_beside_a_script_is_not_copied():
    write("main.py", "import os; NOTE = os.path.getsize(os.path.dirname(__file__) + '/big')" + LOOP)
    with open("big", "wb") as file:
        file.truncate(1 << 36)
    play("main.py")
    assert notes() == {str(1 << 36)}
    assert [path.name for path in Path("out/entries").glob("main-*/*")] == ["main.py"]


@pytest.mark.parametrize("bot", ["mine", "mine/main.py"])
@pytest.mark.parametrize("before", ["", "old "])
def test_what_a_bot_writes_beside_itself_is_kept_and_does_not_stop_a_resume(bot, before):
    diary = "import os; open(os.path.dirname(__file__) + '/diary', 'a').write('x'); NOTE = 1"
    write("mine/main.py", diary + LOOP)
    if before:
        write("mine/diary", before)
    play(bot)
    assert play(bot, games=4).games == 4
    assert Path("mine/diary").read_text() == before + "xxxx"
    write("mine/main.py", "NOTE = 2" + LOOP)
    with pytest.raises(referee.InputError, match="has changed"):
        play(bot, games=6)


@pytest.mark.parametrize("size", [0, 3])
def test_a_file_that_was_cut_short_in_play_does_not_replace_the_authors(size):
    cut = f"import os; os.truncate(os.path.dirname(__file__) + '/weights', {size}); NOTE = 1"
    write("mine/main.py", cut + LOOP)
    write("mine/weights", "1 2 3 4")
    play("mine")
    assert notes() == {"1"}
    assert Path("mine/weights").read_text() == "1 2 3 4"


def test_what_a_bot_writes_does_not_replace_an_edit_made_during_the_match():
    diary = "import os; open(os.path.dirname(__file__) + '/diary', 'a').write('x'); NOTE = 1"
    write("mine/main.py", diary + LOOP)
    write("mine/diary", "old")
    play_and_then("mine", lambda: write("mine/diary", "edited"))
    assert Path("mine/diary").read_text() == "edited"


@pytest.fixture
def edit_samples(monkeypatch):
    shutil.copytree(samples.shipped("sample_bots"), "samples")
    monkeypatch.setattr(samples, "shipped", lambda _: Path("samples").absolute())

    def edit(addition):
        for file in Path("samples").rglob("*.py"):
            file.write_text(addition + file.read_text())

    return edit


def test_a_run_goes_on_with_its_own_copy_of_a_sample_that_has_changed(edit_samples):
    arguments = {"game": "dominoes", "bots": ["heavy", "random"], "seed": "s"}
    referee.match(**arguments, games=2, out="out")
    referee.match(**arguments, games=4, out="whole")
    edit_samples("raise SystemExit\n")
    referee.match(**arguments, games=4, out="out")
    assert games_in("out") == games_in("whole")


def test_runs_of_the_first_release_resume_after_their_samples_have_changed(edit_samples):
    from referee.check.verify import verify_paths

    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    edit_samples("# A comment.\n")
    limits = {"move_time": "20s", "start_time": "60s", "fresh": True}
    bots, options = ["greedy", "bots/folder"], {"rack_size": 2}
    assert referee.match("dendoku", bots, options=options, out="match", **limits).games == 12
    assert referee.tournament("contest.yaml", out="contest").finished
    assert (
        len({referee.load_log(p).players[0] for p in Path("match").glob("games/*[13579].*")}) == 2
    )
    checked = verify_paths([Path("match"), Path("contest")])
    assert (checked.faults, checked.unreadable) == ([], [])
