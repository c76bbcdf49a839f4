"""The terminal's drawings of simulated stages."""

import io

import pytest
from rich.cells import cell_len
from simulated_stage import all_drawn, by_chance, field, in_order_of, play

from referee.contest.result import StageResult
from referee.output.terminal.bracket import bracket_lines
from referee.output.terminal.standings import crosstable, stage_table
from referee.output.terminal.style import Styler

STYLER = Styler(io.StringIO())


def shown(stage):
    size = stage.settings.size(len(stage.entrants))
    return StageResult(
        stage.settings,
        size,
        stage.entrants,
        standings=stage.standings(),
        counting=stage.counting_matches(),
    )


def drawn(stage, width):
    return bracket_lines(stage.bracket(), stage.settings.deciders, STYLER, width)


def test_a_bracket_with_a_bye():
    stage = play("single-elimination", ["ant", "bee", "猫"], in_order_of(["猫", "ant", "bee"]))
    assert drawn(stage, 80) == [
        "  Semi-finals Final",
        "  ant       ┐",
        "            ├ ant     0 ┐",
        "  bye       ┘           │",
        "                        ├ 猫",
        "  bee     0 ┐           │",
        "            ├ 猫      2 ┘",
        "  猫      2 ┘",
    ]


def test_a_bracket_says_how_a_tie_was_broken():
    lines = drawn(play("single-elimination", "ab", all_drawn), 80)
    assert lines[-1] == "  Final: a beat b as the higher seed"


@pytest.mark.parametrize("format", ["single-elimination", "double-elimination"])
@pytest.mark.parametrize("width", [60, 80, 200])
def test_every_match_is_drawn_once_within_the_width(format, width):
    keys = {"third_place": True} if format == "single-elimination" else {}
    for size in (2, 3, 5, 12, 17, 32):
        names = [f"{name} with a long name" for name in field(size)]
        stage = play(format, names, by_chance(size), **keys)
        drawing = [line for line in drawn(stage, width) if ":" not in line]
        assert max(map(cell_len, drawing)) <= width
        assert "".join(drawing).count("├") == len(stage.matches)


def test_standings_and_crosstable():
    stage = shown(play("gauntlet", "abc", in_order_of("bac")))
    assert stage_table(stage, STYLER, 80) == [
        "  #  Bot  Points   Share  H2H  Mean score  W-D-L",
        "  1  b         2  100.0%    0           0  2-0-0",
        "  2  a         2   50.0%    0          -1  2-0-2",
        "  3  c         0    0.0%    0          -2  0-0-2",
    ]
    assert crosstable(stage, STYLER, 80) == [
        "    Share %   1   2   3",
        "  1 b         - 100   ·",
        "  2 a         0   - 100",
        "  3 c         ·   0   -",
    ]
    assert crosstable(stage, STYLER, 20) == []


def test_names_give_way_so_that_the_standings_fit():
    names = [f"{name} with a name as long as can be shown" for name in "abcd"]
    stage = shown(play("swiss", names, in_order_of(names)))
    assert max(map(cell_len, stage_table(stage, STYLER, 60))) <= 60
