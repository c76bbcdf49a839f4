import csv
import io
import re
import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from referee.base.csv_writer import csv_text
from referee.base.text import (
    pick,
    plural,
    printable,
    quote,
    show_chance,
    slug,
    unknown,
    well_formed,
)

any_text = st.text(st.characters())


@given(any_text)
@example("\x1b]0;title\x07\x9b2J\u202e\udc80../..")
def test_any_text_is_safe_on_a_terminal_in_a_file_and_as_a_file_name(text):
    assert not {unicodedata.category(sign) for sign in printable(text)} & {"Cc", "Cs", "Zl", "Zp"}
    assert "\u202e" not in printable(text)
    assert well_formed(text).encode().decode() == well_formed(text)
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", slug(text))


def test_ordinary_text_is_left_alone():
    assert printable("Zoë <b> 🐢") == well_formed("Zoë <b> 🐢") == "Zoë <b> 🐢"
    assert quote("x" * 100, 3) == "'xxx…'"
    assert [plural(1, "game"), plural(2000, "match", "matches")] == ["1 game", "2,000 matches"]


def test_choices_are_matched_loosely_and_suggested():
    formats = ["round-robin", "swiss"]
    assert pick("Round_Robin", formats) == pick("round robin", formats) == "round-robin"
    assert pick("round", formats) is None
    assert unknown("format", "swis", formats).endswith("did you mean 'swiss'?")
    assert unknown("format", "ladder", formats).endswith("choose from round-robin, swiss")


def test_a_name_in_a_csv_is_never_a_formula():
    (row,) = csv.reader(io.StringIO(csv_text([["=1+1", " @x", "a,\nb", -3]])))
    assert row == ["'=1+1", "' @x", "a,\\nb", "-3"]


def test_a_chance_is_never_shown_as_a_certainty():
    assert [show_chance(p) for p in (0, 0.0004, 0.5, 0.9996)] == [
        "<0.1%",
        "<0.1%",
        "50.0%",
        ">99.9%",
    ]
