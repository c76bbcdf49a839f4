"""A run plays each bot as it was at the start, and the bot still finds what lies near it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import games_in, leftovers, run, start, wait_for

import referee
from referee.bots import samples
from referee.bots.finding.finder import Finder
from referee.runs.matches.run import MatchRequest, run_match
from referee.runs.options import Observer, RunOptions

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


def written(name, out="out"):
    [file] = Path(out, "written").glob(f"*/{name}")
    return file.read_text()


def play(bot, games=2, out="out"):
    return referee.match("dominoes", [bot, "random"], games=games, out=out, fresh=True, jobs=1)


def play_and_then(bot, change):
    class Meddler(Observer):
        def played(self):
            if changes:
                changes.pop()()

    changes = [change]
    options = RunOptions(out=Path("out"), fresh=True, jobs=1)
    run_match(MatchRequest("dominoes", [bot, "random"], games=6), options, Meddler())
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


def test_a_huge_file_beside_a_script_is_watched_and_not_copied():
    write("main.py", "import os; NOTE = os.path.getsize(os.path.dirname(__file__) + '/big')" + LOOP)
    with open("big", "wb") as file:
        file.truncate(1 << 36)
    play("main.py")
    assert notes() == {str(1 << 36)}
    assert [path.name for path in Path("out/entries").glob("main-*/*")] == ["main.py"]
    os.truncate("big", 1 << 35)
    with pytest.raises(referee.InputError, match="big has changed"):
        play("main.py", games=4)


def test_a_change_to_a_huge_file_stops_a_match_before_a_game_counts():
    write("main.py", "import os; NOTE = os.path.getsize('big.bin')" + LOOP)
    with open("big.bin", "wb") as file:
        file.truncate(1 << 36)
    request = MatchRequest("dominoes", ["main.py", "random"])
    options = RunOptions(out=Path("out"), fresh=True, jobs=1)

    class Trainer(Observer):
        def played(self):
            os.truncate("big.bin", 1 << 35)

    with pytest.raises(referee.RunError, match=r"big\.bin has changed"):
        run_match(request, options, Trainer())
    assert notes() == {str(1 << 36)}


@pytest.mark.parametrize("bot", ["mine/main.py --net=", "mine ", "python3 mine/main.py "])
def test_an_edit_to_a_file_that_is_named_in_full_does_not_reach_a_match(bot):
    write("mine/main.py", "import sys; NOTE = open(sys.argv[1].split('=')[-1]).read()" + LOOP)
    write("nets/a.bin", "old")
    play_and_then(f"{bot}{Path('nets/a.bin').absolute()}", lambda: write("nets/a.bin", "new"))
    assert notes() == {"old"}


@pytest.mark.parametrize("bot", ["mine", "mine/main.py"])
@pytest.mark.parametrize("before", ["", "old "])
def test_what_a_bot_writes_beside_itself_is_kept_and_does_not_stop_a_resume(bot, before):
    diary = "import os; open(os.path.dirname(__file__) + '/diary', 'a').write('x'); NOTE = 1"
    write("mine/main.py", diary + LOOP)
    if before:
        write("mine/diary", before)
    play(bot)
    assert play(bot, games=4).games == 4
    assert written("diary") == before + "xxxx"
    assert [path.read_text() for path in Path("mine").glob("diary")] == [before] * bool(before)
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
    assert (Path("mine/diary").read_text(), written("diary")) == ("edited", "oldxxxxxx")


@pytest.fixture
def edit_samples(monkeypatch):
    shutil.copytree(samples.shipped_folder("sample_bots"), "samples")
    monkeypatch.setattr(samples, "shipped_folder", lambda _: Path("samples").absolute())
    samples.sample_files.cache_clear()

    def edit(addition):
        for file in Path("samples").rglob("*.py"):
            file.write_text(addition + file.read_text())

    yield edit
    samples.sample_files.cache_clear()


def test_a_run_goes_on_with_its_own_copy_of_a_sample_that_has_changed(edit_samples):
    arguments = {"game": "dominoes", "bots": ["heavy", "random"], "seed": "s"}
    referee.match(**arguments, games=2, out="out")
    referee.match(**arguments, games=4, out="whole")
    edit_samples("raise SystemExit\n")
    referee.match(**arguments, games=4, out="out")
    assert games_in("out") == games_in("whole")


def test_runs_of_the_first_release_resume_after_their_samples_have_changed(edit_samples):
    from referee.checks.verify import verify_paths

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


def league(*bots, games=2, **arguments):
    return referee.league("dominoes", bots, games=games, out="out", jobs=1, **arguments)


def contest(bot, **keys):
    stages = [{"format": "round-robin", "games": 2}]
    contest = {"game": "dominoes", "bots": [bot, "random"], "stages": stages, "sandbox": False}
    write("contest.yaml", json.dumps(contest | keys))
    return referee.tournament("contest.yaml", out="out", jobs=1)


def all_notes():
    logs = map(referee.load_log, Path("out/games").rglob("*.yaml"))
    return {turn.note or turn.forfeit for log in logs for turn in log.turns} - {None}


RUNS = {"match": play, "league": lambda bot: league(bot, "random"), "contest": contest}


@pytest.mark.parametrize("kind", RUNS)
def test_a_bot_finds_a_file_whose_name_it_works_out_in_every_kind_of_run(kind):
    write("code/mine.py", "NOTE = open('stnemom'[::-1]).read()" + LOOP)
    write("code/moments", "found")
    RUNS[kind]("code/mine.py")
    assert all_notes() == {"found"}


def test_a_bot_has_one_hash_in_every_kind_of_run():
    write("mine.py", "NOTE = open('weights.txt').read()" + LOOP)
    write("weights.txt", "1")
    hashes = {referee.play("dominoes", ["mine.py", "random"]).players[0].hash}
    for begin in RUNS.values():
        begin("mine.py")
        log = referee.load_log(next(Path("out/games").rglob("*.yaml")))
        hashes.add(dict(log.players)["mine"])
        shutil.rmtree("out")
    assert len(hashes) == 1


HERE = "import pathlib, sys\nHERE = pathlib.Path(__file__).parent\n"


@pytest.mark.parametrize(
    ("bot", "reads", "file"),
    [
        ("kit/mine.py", "'weights.txt'", "kit/weights.txt"),
        ("kit/mine.py", "HERE / 'nets' / ('first' + 'net')", "kit/nets/firstnet"),
        ("kit/mine.py", "pathlib.Path(__file__).with_suffix('.cfg')", "kit/mine.cfg"),
        ("kit/mine.py", "f'net_{1 + 1}.bin'", "kit/net_2.bin"),
        ("kit/mine.py", "f'{HERE}/net.bin'", "kit/net.bin"),
        ("kit/mine.py", "'../shared.txt'", "shared.txt"),
        ("kit", "'../shared.txt'", "shared.txt"),
        ("python3 kit/mine.py nets/a.bin", "sys.argv[1]", "nets/a.bin"),
        ("kit/mine.py --net=a.bin", "sys.argv[1][6:]", "a.bin"),
        ("kit/mine.py {cwd}/a.bin", "sys.argv[1]", "a.bin"),
        ("python3 -m kit.mine", "'weights.txt'", "weights.txt"),
    ],
)
def test_a_change_to_a_file_that_a_bot_names_stops_a_resume(bot, reads, file):
    bot = bot.format(cwd=Path.cwd())
    write("kit/mine.py", f"{HERE}NOTE = open({reads}).read()" + LOOP)
    write(file, "old")
    play(bot)
    assert notes() == {"old"}
    write(file, "new")
    with pytest.raises(referee.InputError, match=f"{Path(file).name} has changed"):
        play(bot, games=4)


def test_a_file_that_a_bot_does_not_name_may_change():
    write("mine.py", "NOTE = {'data': 1, 'notes': 2}['data']" + LOOP)
    for name in ("data/set.txt", "notes", "mine.txt", "rival.py"):
        write(name, "old")
    play("mine.py")
    assert [path.name for path in Path("out/entries").glob("mine-*/*")] == ["mine.py"]


def test_a_wrapper_brings_the_script_that_it_starts_and_that_scripts_data():
    write("run.sh", 'exec python3 "$(dirname "$0")"/real.py\n')
    write("real.py", "from helper import NOTE" + LOOP)
    write("helper.py", "NOTE = open('weights.txt').read()")
    write("weights.txt", "old")
    play("run.sh")
    kept = sorted(path.name for path in Path("out/entries").glob("run-*/*"))
    assert kept == ["helper.py", "real.py", "run.sh", "weights.txt"]


def test_a_league_plays_each_version_with_its_own_weights():
    write("mine.py", "NOTE = open('weights.txt').read()" + LOOP)
    write("weights.txt", "old")
    league("old=mine.py", games=0)
    write("weights.txt", "new")
    league("new=mine.py")
    log = referee.load_log(next(Path("out/games").rglob("*.yaml")))
    assert {(log.names[turn.seat], turn.note) for turn in log.turns} == {("old",) * 2, ("new",) * 2}


def test_a_league_refuses_a_bot_whose_neighbour_has_gone():
    write("code/mine.py", "NOTE = open('stnemom'[::-1]).read()" + LOOP)
    write("code/moments", "found")
    league("code/mine.py", "random")
    assert league().games == 4
    shutil.rmtree("code")
    with pytest.raises(referee.InputError, match=r"(?s)needs a file.*--retire 'mine'"):
        league()
    assert all_notes() == {"found"}


LEARNER = """
import os
os.makedirs("new/deep", exist_ok=True)
for name in ("diary", "new/deep/diary", "empty/diary", "../above"):
    open(name, "a").write("x")
NOTE = open("diary").read()
"""


@pytest.mark.parametrize("kind", RUNS)
@pytest.mark.parametrize("settings", ["", "build: mkdir -p empty"])
def test_all_that_a_bot_writes_is_kept_in_every_kind_of_run(kind, settings):
    write("code/mine/main.py", LEARNER + LOOP)
    write("code/mine/bot.yaml", f"run: main.py\n{settings}")
    Path("code/mine/empty").mkdir()
    RUNS[kind]("code/mine")
    names = ("diary", "new/deep/diary", "empty/diary", "_parent_/above")
    assert [written(name) for name in names] == ["xx"] * 4
    assert sorted(path.name for path in Path("code").rglob("*")) == [
        *("bot.yaml", "empty", "main.py", "mine")
    ]


def test_a_resume_after_a_kill_collects_what_the_bot_wrote_and_says_where():
    gate = Path("gate").absolute()
    wait = f"while not os.path.exists({str(gate)!r}): open({f'{gate}-reached'!r}, 'w')\n"
    write("mine/main.py", f"import os\nopen('diary', 'a').write('x')\n{wait}NOTE = 1" + LOOP)
    words = ["match", "dominoes", "mine", "random", "--games", 2, "--fresh", "--jobs", 1]
    with start(*words, "--start-time", "60s", "--out", "out") as command:
        wait_for(Path("gate-reached").exists)
        command.kill()
    wait_for(lambda: not leftovers())
    gate.touch()
    Path("out").rename("moved")
    said = run(*words, "--start-time", "60s", "--out", "moved").stderr
    assert written("diary", "moved") == "xxx"
    assert f"The files that mine wrote are in {next(Path('moved/written').iterdir())}" in said


def test_bots_whose_names_differ_only_in_case_do_not_share_their_files():
    write("mine/main.py", "open('diary', 'a').write('x'); NOTE = 1" + LOOP)
    referee.match("dominoes", ["Bob=mine", "bob=mine"], games=2, out="out", fresh=True, jobs=1)
    assert [path.read_text() for path in Path("out/written").glob("*/diary")] == ["xx", "xx"]


def test_a_match_that_is_not_kept_still_keeps_what_its_bots_wrote():
    write("mine/main.py", "open('diary', 'a').write('x'); NOTE = 1" + LOOP)
    referee.match("dominoes", ["mine", "random"], games=2, keep=False, jobs=1)
    assert [path.read_text() for path in Path("referee-out").rglob("diary")] == ["xx"]


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_release_that_finds_other_files_resumes_from_the_snapshot(is_edited, monkeypatch):
    write("mine/main.py", "NOTE = 1" + LOOP)
    write("mine/scratch.txt", "notes")
    flags = {"out": "out", "move_time": "20s"}
    first = referee.match("dominoes", ["mine", "random"], games=2, **flags)
    (description,) = Path("out/entries").glob("mine-*.json")
    monkeypatch.setattr(Finder, "is_junk", lambda _, name, is_folder: name == "scratch.txt")
    with pytest.raises(referee.InputError, match=r"scratch\.txt is gone"):
        referee.match("dominoes", ["mine", "random"], games=4, **flags)
    description.write_text(json.dumps(json.loads(description.read_text()) | {"found_by": "0.0"}))
    if is_edited:
        write("mine/scratch.txt", "other notes")
        with pytest.raises(referee.InputError, match="has changed"):
            referee.match("dominoes", ["mine", "random"], games=4, **flags)
        return
    for games in (4, 6):
        result = referee.match("dominoes", ["mine", "random"], games=games, **flags)
        assert (result.games, result.record.entrants) == (games, first.record.entrants)
    run("verify", "out")
