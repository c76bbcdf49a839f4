"""Each broken game is the guide's game with one slip that an author might really make."""

import ctypes
import json
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest
from playing import FIVES
from support import run, run_json

from referee.checks.game import repeat, suite
from referee.errors import InputError
from referee.games.dominoes import Dominoes
from referee.testing import check_game

SOURCE = FIVES.read_text()
DEAL = '{"deck": dice.shuffled(CARDS)}'
LEGAL = "[str(card) for card in sorted(set(self.hands[self.seat]))]"
GUARD = "if move not in self.legal():"
VIEW = 'f"hand {words(hand)}'
PLAY = 'self.tell(seat, f"play {card}")'
FINISH = 'self.finish("finished")'
REFUSE = 'raise IllegalMove("a move'


def broken(*edits):
    source = SOURCE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    Path("broken.py").write_text(source)
    return "broken.py"


def with_deal(extra):
    return DEAL, f'{DEAL[:-1]}, "extra": {extra}}}'


# The step that must fail first, words from its message, and the edits.
SLIPS = {
    "never ends": ("ends", "did not end within 100,000", "self.hands[seat].remove(card)", "pass"),
    "stalls with no move": ("ends", "no legal move", FINISH, "pass"),
    "ends with no reason": ("ends", "by `finish`", FINISH, "self.seat = None"),
    "ends as a forfeit": ("ends", "the referee's", '"finished"', '"forfeit"'),
    "no such seat": ("ends", "`seat` is 7", "super().__init__(players)", "super().__init__(2, 7)"),
    "endless scores": ("ends", "a number for each", "[seat] += card", "[seat] += 1e999"),
    "a move that is never listed": (
        *("moves", "accepted 'concede', which `legal` does not list"),
        *(
            GUARD,
            f"if move == 'concede': return self.skip() or move\n        {GUARD}",
        ),
    ),
    "numbers for moves": ("ends", "list of strings", "[str(card) for", "[card for"),
    "returns nothing": ("ends", "should return it, not None", "return move", "return"),
    "exits": ("ends", "SystemExit in ", FINISH, "raise SystemExit(3)"),
    "its own shuffle": (
        *("repeats", "take all chance from `dice`"),
        *("dice.shuffled(CARDS)", "__import__('random').sample(CARDS, 36)"),
    ),
    "shared state": (
        *("repeats", "played twice"),
        *(
            "deck, 0, [0] * players",
            "deck, 0, vars(Fives.options[0]).setdefault(players, [0] * players)",
        ),
    ),
    "order of a set": (
        *("repeats", "in two processes"),
        *(LEGAL, "list({str(card) for card in self.hands[self.seat]})"),
    ),
    "a tuple in the deal": ("deals", "extra holds the tuple", *with_deal("[(1, 2)]")),
    "a float in the deal": ("deals", "would not survive a log", *with_deal("1e-9")),
    "a number as a key": ("deals", "keys are text", *with_deal("{0: 'a'}")),
    "half a character": ("logs", "does not replay", *with_deal("'\\ud83d'")),
    "a vast number": ("logs", "reads back from its log as", *with_deal("2**512")),
    "refuses its own deal": ("deals", "`check_deal` refused", "!= sorted", "== sorted"),
    "start changes the deal": ("deals", "`start` changed", 'list(deal["deck"])', 'deal["deck"]'),
    "play changes the deal": (
        *("deals", "`play` changed", 'list(deal["deck"])', 'deal["deck"]'),
        *("[[deck.pop(0) for _ in range(hand_size)]", "[deck[:hand_size]"),
    ),
    "chance outside the deal": (
        *("logs", "does not replay"),
        *("        return " + DEAL, "        self.bonus = dice.below(9)\n        return " + DEAL),
        *("FivesState(list(", "bonus(self.bonus, list("),
        "def words(",
        "def bonus(n, *rest):\n    s = FivesState(*rest)\n    s.pile = n\n    return s\ndef words(",
    ),
    "accepts an unlisted move": (
        *("moves", "which `legal` does not list", LEGAL, f"{LEGAL}[:2]"),
        *(GUARD, "if move not in map(str, self.hands[self.seat]):"),
    ),
    "refuses a listed move": (
        *("ends", "`legal` lists '9', but `play` refused it"),
        *(GUARD, "if move not in self.legal() or move == '9':"),
    ),
    "lists a move twice": (
        "moves",
        "twice",
        "sorted(set(self.hands[self.seat]))",
        "self.hands[self.seat]",
    ),
    "crashes on garbage": (
        *("moves", "ValueError in ", GUARD),
        "if int(move + 'x' * (move == '-1')) not in self.hands[self.seat]:",
    ),
    "trusts isdigit": (
        *("garbage", "given the move '²', `play` should raise IllegalMove"),
        *(GUARD, "if not move.isdigit() or int(move) not in self.hands[self.seat]:"),
    ),
    "changes, then refuses": ("moves", "already changed", REFUSE, f"self.pile += 1; {REFUSE}"),
    "changes what no view shows": (
        *("moves", "already changed", ", with {len(self.deck)} cards to draw", ""),
        *(REFUSE, f"del self.deck[:1]; {REFUSE}"),
    ),
    "a line over 64 KiB": ("wire", "at most 65,536", VIEW, f"'é' * 33_000 + {VIEW}"),
    "a move of two words": ("wire", "one word", "[str(card) for", "[f'{card} ' for"),
    "a wire word in the view": (
        "wire",
        "'go' is a word of the protocol",
        VIEW,
        'f"go {words(hand)}',
    ),
    "a blank line in the view": ("wire", "empty line", '{words(self.points)}"', '\\n"'),
    "an event of two lines": ("wire", "one line of text", PLAY, 'self.tell(seat, "a\\ngo 1 1")'),
    "a start key as an option": (
        "options",
        "'seed' is a word of the protocol",
        "hand_size",
        "seed",
    ),
    "a default out of range": (
        "options",
        "takes 1 to 9, not '12'",
        '"hand_size", 3',
        '"hand_size", 12',
    ),
    "fails at one option value": ("ends", "IndexError", "range(1, 10)),)", "range(1, 99)),)"),
    "waits for a forfeited seat": (
        *(
            "forfeits",
            "has the turn and no legal move",
            "        self.skip()",
            "        self.onward()",
        ),
        *("def skip(", "def onward(", " and seat not in self.forfeited", ""),
        *(
            "[seat].remove(card)",
            "[seat].remove(card)\n        if card == 9: self.hands[seat].clear()",
        ),
    ),
    "a forfeited seat passes": (
        *("forfeits", "passed after its forfeit"),
        *(
            "                return\n",
            "                return\n            self.tell(seat, 'pass')\n",
        ),
    ),
    "no picture": ("pictures", "one string", '"\\n".join(rows)', "rows"),
    "no drawing": ("pictures", "draw.js, which is not there", "rules = 1", "drawing = 'draw.js'"),
    "prints": ("quiet", "it printed 'debug", FINISH, f"{FINISH}; print('debug')"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_broken_game_fails_the_right_step(slip, monkeypatch):
    step, words, *edits = SLIPS[slip]
    if step != "repeats":
        monkeypatch.setattr(repeat, "_HASH_SEEDS", ())  # saves starting two processes
    report = suite.check_game(broken(*edits), 6, "check", {}, "1m")
    assert report.failures[0].name == step, report.failures
    assert words in report.failures[0].detail


def test_a_rule_that_loops_for_ever_is_stopped_and_found():
    loop = "while True:\n            try: sum(range(99))\n            except Exception: pass"
    line = SOURCE[: SOURCE.index(FINISH)].count("\n") + 1
    lines = "|".join(str(line + offset) for offset in range(3))
    with pytest.raises(
        AssertionError, match=rf"within 500 ms; it was at \S+broken.py, line ({lines})"
    ):
        check_game(broken(FINISH, loop), rule_time="500ms")


def test_an_error_in_a_library_is_traced_to_the_games_own_line():
    line = SOURCE[: SOURCE.index(DEAL)].count("\n") + 1
    with pytest.raises(AssertionError, match=rf"ZeroDivisionError in \S+broken.py, line {line}:"):
        check_game(broken("dice.shuffled(CARDS)", "dice.choice([])"))


def test_sound_games_pass_by_name_or_class_and_on_any_thread():
    assert check_game("dendoku", games=9).summary == "dendoku passed every step, in 9 random games."
    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(check_game, Dominoes, games=10).result()
    assert {step.status for step in report.steps} == {"pass"}


def test_a_class_that_only_this_process_has_can_be_checked():
    class Local(Dominoes):
        drawing = None

    assert not check_game(Local, games=2).failures


def test_an_instance_that_crashes_fails_a_step_and_its_caller_survives():
    class Local(Dominoes):
        def start(self, *_):
            ctypes.string_at(0)

    where = r"SIGSEGV in \S+test_game_check.py, line \d+\n +seed 'check-1', 2 players"
    with ThreadPoolExecutor(1) as pool, pytest.raises(AssertionError, match=where):
        pool.submit(check_game, Local()).result()


def test_the_order_of_a_set_is_found_in_a_class_that_can_be_imported(monkeypatch):
    broken(*SLIPS["order of a set"][2:])
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(AssertionError, match="in two processes"):
        check_game(import_module("broken").Fives, games=6)


def test_an_option_can_be_pinned():
    file = broken("range(1, 10)),)", "range(1, 99)),)")
    assert not check_game(file, games=6, options={"Hand-Size": 2}).failures
    with pytest.raises(InputError, match="unknown option"):
        check_game(file, options={"jokers": 2})


def test_the_command_exits_1_and_its_seed_repeats_the_fault():
    file = broken(FINISH, "1 / 0")
    report = run_json("check-game", file, "--seed", "s", expect=1)
    statuses = [step["status"] for step in report["steps"]]
    assert (report["ok"], statuses[:3], set(statuses[3:])) == (
        False,
        ["pass", "fail", "skip"],
        {"skip"},
    )
    assert report["steps"][1]["where"] == "seed 's-1', 2 players, hand_size=3, turn 36"
    assert json.dumps(report).count("ZeroDivisionError") == 1
    assert "does not load: line 1" in run("check-game", broken('"""Fives', "("), expect=2).stderr
