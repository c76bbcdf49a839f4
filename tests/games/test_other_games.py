"""A game from outside the package: as a file, and as an installed distribution."""

import gc
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pages
import pytest
from playing import FIVES, FORTS, random_log
from support import ROOT, leftovers, need, run, run_json

import referee
from referee import games
from referee.checks.verify import verify_paths
from referee.engine.dialects.native import PROTOCOL_WORDS, START_KEYS
from referee.engine.game_process import find_game
from referee.engine.logs.write import log_text

GUIDE = ROOT / "docs" / "games.md"
REFERENCE = ROOT / "docs" / "reference" / "games.md"
SOURCE = FIVES.read_text()


def edited(old, new, name="game.py"):
    assert old in SOURCE
    Path(name).write_text(SOURCE.replace(old, new))
    return name


def test_the_guide_shows_the_examples_as_they_are():
    assert len(SOURCE.splitlines()) < 80
    assert f"# fives.py\n{SOURCE}" in pages.blocks(GUIDE, "python")
    (entry_point,) = pages.blocks(GUIDE, "toml")
    assert entry_point in (FIVES.parent / "pyproject.toml").read_text()
    assert len(FORTS.read_text().splitlines()) < 80
    assert f"# forts.py\n{FORTS.read_text()}" in pages.blocks(GUIDE, "python")


def test_the_reference_shows_the_whole_interface():
    members = [
        *vars(games.SimultaneousState),
        *vars(games.Game),
        *vars(games.State),
        *vars(games.Dice),
    ]
    names = {*games.__all__, *members, *PROTOCOL_WORDS, *START_KEYS} - {"Deal", "Options"}
    text = REFERENCE.read_text("utf-8")
    assert [n for n in names if n[0] != "_" and not re.search(rf"`(self\.)?{n}[`(]", text)] == []


def test_the_guides_examples_run():
    pages.save_files(GUIDE)
    for command, output in pages.commands(GUIDE):
        pages.run_example(command, output)
    runpy.run_path("test_fives.py")["test_fives"]()


def installed_in(folder):
    need(find_spec("hatchling") and find_spec("pip"), "pip and hatchling")
    source = shutil.copytree(FIVES.parent, "source")
    flags = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, f"./{source}"], check=True)
    shutil.rmtree(source)
    return os.pathsep.join(filter(None, [os.path.abspath(folder), os.environ.get("PYTHONPATH")]))


@pytest.mark.parametrize("form", ["file", "package"])
def test_every_command_works_unchanged(form, monkeypatch):
    Path("cup").mkdir()
    if form == "file":
        game = shutil.copy(FIVES, "cup/fives.py")
        flag = ["--game", game]
    else:
        monkeypatch.setenv("PYTHONPATH", installed_in("site-packages"))
        game, flag = "fives", []
        assert "fives (2 to 4 players): Bring the pile" in run("games").stdout
    shown = run(
        "play", game, "random", "random", "--option", "hand_size=1", "--log", "g.yaml"
    ).stdout
    assert ("--game" in shown) == (form == "file")
    assert "Turn 36 ─" in run("replay", "g.yaml", "--seat", 0, *flag).stdout
    run("replay", "g.yaml", "--html", "g.html", *flag)
    assert "fives" in Path("g.html").read_text("utf-8").lower()
    match = run_json("match", game, "a=random", "b=random", "--games", 6, "--out", "match")
    assert (match["game"], match["games"], match["forfeits"]) == ("fives", 6, {"a": 0, "b": 0})
    Path("cup/cup.yaml").write_text(
        f"name: Cup\ngame: {Path(game).name}\n"
        "bots: [{name: a, bot: random}, {name: b, bot: random}, {name: c, bot: random}]\n"
        "stages:\n- {name: all, format: round-robin, table: 3, games: 3, advance: 2}\n"
        "- {name: final, format: round-robin, games: 2}\n"
    )
    contest = run_json("tournament", "cup/cup.yaml", "--out", "contest")
    assert (contest["games"], len(contest["standings"])) == (5, 3)
    summary = run("tournament", "cup/cup.yaml", "--out", "contest").stdout
    publish = shlex.split(summary.rpartition("Publish")[2])
    assert publish[:3] == ["referee", "report", "contest"]
    run(*publish[1:])
    assert "Cup" in Path("contest/site/index.html").read_text("utf-8")
    assert "12 logs: all sound" in run("verify", "g.yaml", "match", "contest", *flag).stdout


@pytest.mark.parametrize("named", ["trap", "trap.py", "./trap.py", "trap:Fives", "..trap"])
def test_a_log_never_loads_code(named, monkeypatch):
    Path("trap.py").write_text(f"open('sprung', 'w')\n{SOURCE}")
    monkeypatch.syspath_prepend(Path.cwd())
    log = random_log(FIVES)
    log.game = named
    Path("g.yaml").write_text(log_text(log))
    (message,) = verify_paths([Path("g.yaml")]).unreadable
    assert "--game FILE" in message
    if named == "./trap.py":
        assert "--game FILE" in run("replay", "g.yaml", expect=2).stderr
        run("play", "dominoes", "random", "random", "--deal", "g.yaml", expect=2)
    assert not Path("sprung").exists()


def test_other_rules_are_refused_with_both_versions():
    Path("g.yaml").write_text(log_text(random_log(FIVES)))
    done = run("replay", "g.yaml", "--game", edited("rules = 1", "rules = 2"), expect=2)
    assert "version 1 of the fives rules, and version 2 is installed" in done.stderr


def test_an_exception_in_a_match_exits_1_with_the_line_and_costs_no_bot_a_game():
    slip = "self.deck, self.pile, self.points = deck, 0, [0] * players"
    game = edited(slip, f"{slip}; 1 / (deck[0] - 9)")
    words = ["match", game, "a=random", "b=random", "--seed", 1, "--jobs", 1, "--out", "out"]
    done = run(*words, expect=1)
    line = SOURCE[: SOURCE.index(slip)].count("\n") + 1
    assert f"ZeroDivisionError in {Path(game).resolve()}, line {line}:" in done.stderr
    logs = [referee.load_log(path) for path in Path("out/games").iterdir()]
    assert {log.result.reason for log in logs} == {"finished"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("self.pile += card", "self.pile += move", r"TypeError in \S+game.py, line \d+"),
        ("sorted(self.hands[seat])\n", "self.hands[9]\n", r"IndexError in \S+game.py, line \d+"),
        ("list(self.points)", "self.pionts", r"AttributeError in \S+game.py, line \d+"),
        ("dice.shuffled(CARDS)", "dice.choice([])", r"ZeroDivisionError in \S+game.py, line 17"),
        ("self.pile += card", "open('words')", r"FileNotFoundError in \S+game.py, line \d+"),
        ("not in self.legal()", "in self.legal()", "which it had listed as legal"),
        ('self.finish("finished")', "pass", "the turn with no legal move"),
        ("[str(card) for", "[f'lay {card}' for", "a move that is not one word"),
        ('f"hand {', 'f"go {', "the protocol's word `go`"),
        ("return move", "return", "it must return the move"),
    ],
)
def test_a_games_fault_is_never_a_bots_loss(old, new, message):
    with pytest.raises(referee.RunError, match=message):
        referee.play(edited(old, new), ["random", "random"], log="g.yaml")
    assert not Path("g.yaml").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("CARDS = [", "import nowhere\nCARDS = [", r"game.py, line 5: No module named 'nowhere'"),
        ("def words(items):", "def words(items)", r"does not load: line \d+"),
        ("class Fives(Game)", "class Fives", "should define one subclass .* 0 classes"),
        ("def start(", "def begin(", "abstract method '?start"),
        ('name = "fives"', 'name = "five s"', "give the game a `name`"),
        ("(2, 3, 4)", "2", "`players` should list the table sizes"),
        ("rules = 1", 'rules = "1.0"', "`rules` should be a whole number"),
        ("range(1, 10)),)", "range(1, 10)))", "`options` should be a tuple"),
    ],
)
def test_a_file_that_is_not_a_game_is_bad_input(old, new, message):
    with pytest.raises(referee.InputError, match=message):
        find_game(edited(old, new))


def test_a_broken_package_does_not_hide_the_other_games(monkeypatch):
    about = Path("lib/bad-1.0.dist-info")
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: bad\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[referee.games]\nbad = nowhere:Game\n")
    done = run("games", env={**os.environ, "PYTHONPATH": os.pathsep.join(["lib", *sys.path])})
    assert "dominoes" in done.stdout
    assert "warning: the game bad does not load" in done.stderr


def install(name, source):
    about = Path("lib/own-1.0.dist-info")
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: own\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[referee.games]\n{name} = own:Fives\n")
    Path("lib/own.py").write_text(source.replace('"fives"', f'"{name}"'))
    return {**os.environ, "PYTHONPATH": os.pathsep.join(["lib", *sys.path])}


def test_an_installed_game_wins_over_a_built_in_one_and_says_so_once():
    env = install("dominoes", SOURCE)
    done = run("match", "dominoes", "random", "random", "--games", 2, "--out", "run", env=env)
    note = "note: dominoes is the installed game in own, not the built-in one\n"
    assert done.stderr.count(note) == 1
    assert "deck" in referee.load_log(min(Path("run/games").iterdir())).deal
    assert run("verify", "run/games", env=env).stderr == note


@pytest.mark.parametrize("words", [["verify", "logs"], ["export", "logs", "--to", "all.csv"]])
def test_an_installed_game_is_loaded_once_for_a_folder_of_logs(words):
    env = install("fives", f"print('loading')\n{SOURCE}")
    Path("logs").mkdir()
    for seed in range(3):
        Path(f"logs/{seed}.yaml").write_text(log_text(random_log(FIVES, seed)))
    assert run(*words, env=env).stderr.count("loading") == 1


def test_the_api_neither_loads_the_game_nor_leaves_its_process_behind():
    game = edited("CARDS = [", f"import os; assert os.getpid() != {os.getpid()}\nCARDS = [")
    bots = ["a=random", "b=random"]
    Path("cup.yaml").write_text(
        f"game: {game}\nbots: {bots}\nstages: [{{format: round-robin, games: 2}}]"
    )
    gc.collect()
    before = leftovers()
    gc.disable()  # so that a cycle of references cannot pass by luck
    try:
        results = []
        for call in [
            lambda: referee.play(game, bots, log="g.yaml"),
            lambda: referee.match(game, bots, games=2, out="run"),
            lambda: referee.league(game, bots, games=2, out="table"),
            lambda: referee.tournament("cup.yaml", out="cup"),
            lambda: referee.report("run", game=game),
            lambda: referee.report("cup", game=game),
            lambda: referee.export("run", "run.csv", game=game),
            lambda: referee.rerun("run", "random", played_as="a", game=game),
        ]:
            results.append(call())
            assert leftovers().keys() <= before.keys(), len(results)
    finally:
        gc.enable()


OWN_CLASSES = """
import dataclasses, enum

class Why(enum.StrEnum):
    DONE = "finished"

@dataclasses.dataclass(order=True)
class Merit:
    points: int

class Refused(IllegalMove):
    pass

FivesState.standing = lambda self: [Merit(-points) for points in self.points]
"""


def test_a_game_may_use_classes_of_its_own_for_what_it_returns_and_raises():
    source = SOURCE.replace('"finished"', "Why.DONE").replace("raise IllegalMove", "raise Refused")
    Path("game.py").write_text(source + OWN_CLASSES)
    assert (
        "wins" in run("play", "game.py", "random", "random", "--seed", 1, "--log", "g.yaml").stdout
    )
    result = referee.load_log("g.yaml").result
    assert result.reason == "finished"
    assert result.scores[result.ranks.index(1)] < max(result.scores)
    assert run_json("match", "game.py", "a=random", "b=random", "--games", 2)["games"] == 2
    person = run("play", "game.py", "human", "random", input="x\nresign\n")
    assert "'x' is not legal: a move is a card" in person.stdout
