"""Long names stay apart in the terminal."""

import pytest
from rich.cells import cell_len

from referee.output.terminal.tables import clip_name

LONG = "the_same_very_long_beginning_of_a_name"


@pytest.mark.parametrize("width", [8, 16, 28])
@pytest.mark.parametrize(
    "names",
    [
        [f"{LONG}_v{number}" for number in (1, 2, 10, 11)],
        [f"{LONG}_{letter}_and_the_same_very_long_ending" for letter in "ab"],
        [LONG, f"{LONG}2"],
        ["日本語" * 9 + end for end in "甲乙"],
    ],
)
def test_names_that_begin_alike_keep_what_tells_them_apart(names, width):
    shown = {clip_name(name, width, names) for name in names}
    assert len(shown) == len(names)
    assert all(cell_len(name) <= width for name in shown)


def test_any_other_name_loses_its_end():
    assert clip_name(LONG, 9, [LONG, "other"]) == "the_same…"
