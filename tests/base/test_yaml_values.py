import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from referee.base.yaml_reader import parse_yaml
from referee.base.yaml_writer import document
from referee.errors import InputError

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**18), 10**18) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


def value(text):
    return parse_yaml(f"key: {text}", "f").pairs()["key"]


@given(st.dictionaries(st.text(), values | st.floats(-1e20, 1e20), min_size=1, max_size=3))
def test_what_is_written_reads_back(data):
    assert parse_yaml(document(data), "f").data() == yaml.safe_load(document(data)) == data


@pytest.mark.parametrize("text", ["no", "007", "6:6", "0x1F", "2024-01-01", "1_000", ".inf"])
def test_plain_yaml_surprises_stay_text(text):
    assert value(text).text() == value(text).data() == text


def test_the_reader_says_what_a_value_is():
    assert [value(text).integer() for text in ("010", "'7'", "1,000", "1_000")] == [
        10,
        7,
        1000,
        1000,
    ]
    assert [value(text).flag() for text in ("Yes", "off")] == [True, False]
    assert value("Round_Robin").choice(["swiss", "round-robin"]) == "round-robin"
    with pytest.raises(InputError, match="line 1: 'key' should be a whole number from 1 to 5, but"):
        value("6").integer(1, 5)
    with pytest.raises(InputError, match="should be text, but found a list"):
        value("[a]").text()


def test_aliases_and_merges_are_followed():
    data = parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\nc: *a", "f").data()
    assert data == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 1, "y": 2}}


def test_the_limit_on_nesting_is_exact_and_counts_aliases():
    assert parse_yaml("[" * 31 + "]" * 31, "f").items()
    half = "[" * 16 + "{}" + "]" * 16
    for text in ("[" * 32 + "]" * 32, f"- &a {half.format('')}\n- {half.format('*a')}"):
        with pytest.raises(InputError, match="nested 32 deep"):
            parse_yaml(text, "f")
