"""Each step of `referee check`, against a small bot that fails only that step."""

from functools import cache

import pytest
from authoring import FIVES, built, scripted_bot
from support import leftovers

from referee.checks.bot import session
from referee.checks.bot.examiner import Examiner
from referee.checks.bot.search import find_rare_targets
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.position import Position
from referee.engine.replay import judge
from referee.games.options import settle_options


@cache
def examiner(game="dominoes", patience_ms=0, **limits):
    rules = find_game(game)
    options = settle_options(rules.options, {})
    return Examiner(rules, options, Limits(**limits), patience_ms=patience_ms)


def faults(bot, by=None, only=()):
    """The steps that fail or warn."""
    steps = (by or examiner()).examine(built(bot), only)
    return [step for step in steps if step.status in ("fail", "warn")]


FAILURES = {
    "crashes at once": ("starts", "status 3", {"before": "sys.exit(3)"}),
    "moves before ready": ("starts", "before `ready`", {"ready": "move 1-1L"}),
    "invents a move": ("answers", "'9-9L' is not legal", {"on_go": "move = '9-9L'"}),
    "floods": ("answers", "64 KiB", {"on_go": "print('x' * 70000)"}),
    "assumes seat 0": ("seats", "In seat 1 of 2", {"on_go": "assert 'seat=0' in view['start']"}),
    "moves twice": ("seats", "second move", {"on_go": "move += '\\nmove ' + move"}),
    "has room for 11 tiles": (
        "rare",
        "words in `hand`",
        {"on_go": "assert len(view['hand']) < 12"},
    ),
    "knows every line": ("unknown", "`x-gong`", {"on_line": "assert key[0] != 'x'"}),
    "counts start's words": (
        "unknown",
        "x_colour",
        {"on_line": "assert key != 'start' or len(words) == 5"},
    ),
    "knows every event": (
        "unknown",
        "x-shrug",
        {"on_line": "assert key != 'event' or words[1] in 'open play draw pass forfeit'"},
    ),
    "unpacks go": ("unknown", "extra word", {"on_go": "move_ms, bank_ms = words"}),
    "leaves after one game": (
        "reuse",
        "In game 2 of one process: exited",
        {"ready": "ready reuse", "on_line": "key == 'end' and sys.exit()"},
    ),
    "spoils its second game": (
        "reuse",
        "is not legal",
        {"ready": "ready reuse", "on_go": "move *= games"},
    ),
}


@pytest.mark.parametrize("habit", FAILURES)
def test_a_bot_fails_the_one_step_that_it_should(habit):
    name, detail, hooks = FAILURES[habit]
    # The first bot for each step shows that the other steps leave it alone.
    is_first = habit == next(other for other in FAILURES if FAILURES[other][0] == name)
    (step,) = faults(scripted_bot(**hooks), only=() if is_first else [name])
    assert (step.name, step.status) == (name, "fail")
    assert detail in step.detail
    assert step.fix
    if step.log:
        judge(step.log, find_game("dominoes"))
    assert not leftovers()


def test_a_lingering_bot_fails_on_exit_alone(monkeypatch):
    monkeypatch.setattr(session, "EXIT_SECONDS", 0.2)
    (step,) = faults(scripted_bot(after="time.sleep(600)"))
    assert (step.name, step.status) == ("exits", "fail")
    assert not leftovers()


def test_a_slow_bot_fails_on_time_alone():
    bot = scripted_bot(on_go="time.sleep(0.15)")
    (step,) = faults(bot, examiner(move_ms=50, bank_ms=250))
    assert (step.name, step.status) == ("time", "fail")
    assert "over a move, and had 50 ms and the" in step.detail
    assert faults(bot, examiner(move_ms=50, bank_ms=0, clock=False), ["answers", "time"]) == []


def test_a_silent_bot_is_told_why(monkeypatch):
    monkeypatch.setattr(session, "_OVERTIME_MS", 700)
    (step,) = faults(scripted_bot(on_go="print(move); continue"), examiner(move_ms=50, bank_ms=0))
    assert step.name == "answers"
    assert "no move within 50 ms; " in step.detail
    assert "without the word `move`" in step.detail


def test_a_bot_that_never_says_ready():
    (step,) = faults(scripted_bot(ready="hello"), examiner(start_ms=500))
    assert step.name == "starts"
    assert "`ready`" in step.fix


@pytest.mark.parametrize(
    ("hooks", "name"),
    [
        ({"before": "random.seed(1)", "on_go": "move = random.choice(view['legal'])"}, "reuse"),
        ({"after": "input()"}, "exits"),
    ],
)
def test_what_loses_no_game_is_only_a_warning(hooks, name):
    (step,) = faults(scripted_bot(ready="ready reuse", **hooks), only=[name])
    assert (step.name, step.status) == (name, "warn")


def test_a_bot_that_is_merely_random_passes():
    bot = scripted_bot(ready="ready reuse", on_go="move = random.choice(view['legal'])")
    assert faults(bot, examiner("dendoku"), ["reuse"]) == []


def test_a_bot_may_count_on_its_own_moves_being_played():
    bot = scripted_bot(
        before="laid = set()",
        on_go="assert not laid & set(view['hand']); move = view['legal'][-1]; laid.add(move[:3])",
    )
    assert faults(bot, examiner(patience_ms=600_000), ["rare"]) == []


@pytest.mark.parametrize(
    ("game", "hooks"),
    [
        ("dominoes", {"on_go": "1 / int(view['boneyard'][0])"}),
        ("dominoes", {"on_go": "assert len(view['legal']) < 10"}),
        ("dendoku", {"on_go": "assert ''.join(view['board']).count('.') > 1"}),
        ("dendoku", {"on_go": "assert len(view['legal']) < 405"}),
        ("dendoku", {"on_line": "assert 'pass' not in words"}),
        ("dendoku", {"on_line": "assert 'forfeit' not in words"}),
        (FIVES, {"on_go": "view['hand'][1]"}),
    ],
    ids=["no boneyard", "many moves", "full board", "open board", "pass", "forfeit", "plug-in"],
)
def test_rare_positions_are_reached(game, hooks):
    (step,) = faults(scripted_bot(**hooks), examiner(game, patience_ms=600_000), ["rare"])
    assert step.name == "rare"
    assert b"Error" in step.stderr
    judge(step.log, find_game(game))


def test_the_largest_table_is_played_from_its_last_seat():
    bot = scripted_bot(on_go="assert 'seat=7' not in view['start']")
    (step,) = faults(bot, examiner("dendoku"), ["seats"])
    assert "In seat 7 of 8" in step.detail


def test_the_search_of_a_users_game_is_one_call_to_its_process(monkeypatch):
    game, calls = find_game(FIVES), []
    options, call = settle_options(game.options, {}), game.process.call
    monkeypatch.setattr(game.process, "call", lambda *args: calls.append(args) or call(*args))
    assert find_rare_targets(game, options, [2], "check")
    assert len(calls) == 1


def test_the_search_repeats_and_deals_only_what_a_shuffle_could():
    game, targets = find_game("dominoes"), examiner().targets
    assert find_rare_targets(game, {}, [2], "check") == targets
    for _, _, script in targets:
        position = Position(game, game.check_deal(script.deal, 2, {}), 2, {})
        assert [position.play(move) for move in script.moves] == script.moves
