"""What all the sample bots promise."""

import ast
import sys
from itertools import islice
from pathlib import Path

import pytest
from sampling import SAMPLES, path_of, random_game, replies

import referee

every_sample = pytest.mark.parametrize(("game", "name"), SAMPLES)


def first_turns(game, seed):
    """What seat 0 is sent at the start of a game."""
    text = ""
    for position, sent in islice(random_game(game, seed), 6):
        text = text or sent.starts[0]
        if position.state.seat == 0:
            text += sent.turn(0)
    return text + "end ranks=1,2 scores=0,0 reason=forfeit\n"


def hurried(game, name):
    """A sample, or a copy of an expert that does far less work along the same paths."""
    if name != "expert":
        return name
    source = path_of(game, name).read_text()
    entry = 'if __name__ == "__main__":'
    assert entry in source
    copy = Path("hurried.py")
    copy.write_text(source.replace(entry, f"PLAYOUTS = WORK = 100\n{entry}"))
    return copy


@every_sample
def test_stands_alone_and_describes_itself(game, name):
    tree = ast.parse(path_of(game, name).read_text())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", None) or node.names[0].name for node in imports}
    assert modules <= sys.stdlib_module_names - {"time", "datetime"}
    assert ast.get_docstring(tree).splitlines()[0].endswith(".")


@every_sample
def test_a_reused_process_answers_like_a_fresh_one(game, name):
    earlier, text = first_turns(game, "earlier"), first_turns(game, "again")
    fresh = replies(path_of(game, name), text, flags=())
    assert fresh[0] == "ready reuse"
    assert sum(line.startswith("move ") for line in fresh) == text.count("\ngo ") > 0
    assert replies(path_of(game, name), earlier + text)[-len(fresh) :] == fresh


@every_sample
def test_ignores_what_the_wire_may_add(game, name):
    text, grown = first_turns(game, "grown"), ""
    for line in text.splitlines():
        extra = " colour=red hello" if line.split()[0] in ("start", "event", "go", "end") else ""
        grown += f"{line}{extra}\n\nweather fine\nevent 1 sneeze\nevent table shake 3\n"
    path = hurried(game, name) if name == "expert" else path_of(game, name)
    assert replies(path, grown) == replies(path, text)


@pytest.mark.parametrize("game", ["dominoes", "dendoku"])
def test_random_takes_its_dice_from_the_start_line(game):
    turn = "legal a b c\ngo 1000 2000\n"
    text = "".join(f"start game={game} seed={seed}\n{turn}" for seed in range(30))
    assert set(replies(path_of(game, "random"), text)[1::2]) == {"move a", "move b", "move c"}


@pytest.mark.parametrize("name", [name for game, name in SAMPLES if game == "dominoes"])
def test_plays_dominoes_legally(name):
    bots = [hurried("dominoes", name), "random"]
    result = referee.match("dominoes", bots, games=60, seed="legal", jobs=1, clock=False)
    assert result.games == 60
    assert not result.forfeit_kinds


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (4, {"team_size": 2}),
        (3, {"rack_size": 1, "penalty": 0}),
        (4, {"diagonals": False, "penalty": 1000}),
        (5, {"line_score": 0}),
        (5, {"line_score": 1_000_000, "rack_size": 2}),
        (8, {"rack_size": 9, "line_score": 10, "diagonals": False}),
    ],
)
def test_plays_dendoku_legally_under_any_options(players, options):
    names = ["expert", "cautious", "multiples", "greedy", "random"] * 2
    bots = [hurried("dendoku", name) for name in names[:players]]
    log = referee.play("dendoku", bots, seed="corners", options=options, clock=False)
    assert log.result.reason == "finished"
    assert not any(turn.forfeit for turn in log.turns)


def test_plays_on_after_other_seats_forfeit():
    Path("absent.py").write_text("")
    greedy = path_of("dendoku", "greedy").read_text()
    quit_late = 'if view["board"].count(".") > 50 else sys.exit()'
    Path("quitter.py").write_text(
        greedy.replace("= choose(view, settings)", f"= choose(view, settings) {quit_late}")
    )
    bots = [
        hurried("dendoku", "expert"),
        "absent.py",
        "cautious",
        "quitter.py",
        "multiples",
        "greedy",
    ]
    log = referee.play("dendoku", bots, seed="forfeits", clock=False)
    assert [(turn.seat, turn.at) for turn in log.turns if turn.forfeit] == [(1, "start"), (3, None)]
    assert log.result.reason == "finished"
