"""Each broken game is the guide's simultaneous game with one slip."""

from pathlib import Path

import pytest
from playing import FORTS

from referee.checks.game import repeat, suite

SOURCE = FORTS.read_text()
CHECK = "def check_move(self, move):\n"
SPELL = '",".join(f"{fort}{count}" for fort, count in sorted(troops(move).items()))'
LEGAL = '"b3,c3"]'
SENT = "{seat: troops(move) for seat, move in moves.items()}"
KEEP = (
    CHECK,
    f"{CHECK}        self.last = move\n",
    "self.gold, self.points =",
    "self.last = ''\n        self.gold, self.points =",
)
WHOLE = ("legal_is_examples = True", "pass")

# The step that must fail first, words from its message, and the edits.
SLIPS = {
    "a view shows an order": (
        *("ticks", "the view of seat 0 depends on seat 0's move", *KEEP),
        *('f"rounds {len(self.gold)}"', 'f"rounds {len(self.gold)} {self.last}"'),
    ),
    "legal shows an order": (
        *("ticks", "`legal` for seat 0 depends", *KEEP),
        *(LEGAL, f"{LEGAL}[self.last == 'b6' :]"),
    ),
    "an event comes early": (
        *("ticks", "an event depends on seat 0's move"),
        *(CHECK, f"{CHECK}        self.tell(self.seat, 'aims ' + move[:1].upper())\n"),
    ),
    "an example is refused": ("ends", "lists 'a7', but `check_move` refused", LEGAL, '"a7"]'),
    "examples that claim to be whole": ("moves", "which `legal` does not list", *WHOLE),
    "an example of two words": ("ends", "should return it", LEGAL, '"b3 c3"]'),
    "a spelling that does not replay": (
        *("moves", "its log would not replay"),
        *(SPELL, f"({SPELL}).replace(',', '+' if ' ' in move else ',')"),
    ),
    "a move is not checked": ("moves", "only `check_move` may do", SPELL, "move"),
    "a move is kept as it came": (
        "garbage",
        "printable words",
        "def troops(move):",
        "def troops(move):\n    move = move.split(' \\x1b')[0]",
        SPELL,
        "troops(move) and move",
    ),
    "all are expected to move": (
        *("forfeits", "no move for a seat that has forfeited"),
        *(SENT, "{seat: troops(moves[seat]) for seat in range(self.players)}"),
    ),
    "no such mover": (
        "ends",
        "`seat` is 9",
        CHECK,
        f"def movers(self): return [0, 9]\n    {CHECK}",
    ),
}


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setattr(repeat, "_HASH_SEEDS", ())


def checked(*edits):
    source = SOURCE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    Path("game.py").write_text(source)
    return suite.check_game("game.py", 6, "check", {}, "1m")


@pytest.mark.parametrize("slip", SLIPS)
def test_a_broken_game_of_ticks_fails_the_right_step(slip):
    step, words, *edits = SLIPS[slip]
    failures = checked(*edits).failures
    assert failures[0].name == step, failures
    assert words in failures[0].detail


def test_the_sound_game_passes_with_an_option_that_is_a_fraction():
    report = checked("range(1, 21)),", "range(1, 21)), Option('tax', 0.5, numbers=range(2)),")
    assert {step.status for step in report.steps} == {"pass"}
    assert "ticks" in [step.name for step in report.steps]
