import pytest

from referee.errors import InputError
from referee.games import Option
from referee.games.options import settle_options

OPTIONS = (
    Option("board_size", 9, numbers=range(5, 20)),
    Option("ko", True),
    Option("score", "area", words=("area", "no-komi"), numbers=range(10)),
    Option("komi", 0),
    Option("label", "none"),
)


def test_defaults_are_listed_in_the_games_order():
    settled = settle_options(OPTIONS, {"label": "x", "board_size": 13})
    assert list(settled.values()) == [13, True, "area", 0, "x"]


@pytest.mark.parametrize(
    ("key", "typed", "name", "value"),
    [
        ("Board-Size", " 19 ", "board_size", 19),
        ("KO", "No", "ko", False),
        ("ko", "0", "ko", False),
        ("score", "NO_KOMI", "score", "no-komi"),
        ("score", "7", "score", 7),
        ("komi", "-6", "komi", -6),
    ],
)
def test_keys_and_values_are_read_as_people_type_them(key, typed, name, value):
    assert settle_options(OPTIONS, {key: typed})[name] == value


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"board_size": 20}, "takes 5 to 19, not '20'"),
        ({"board_size": True}, "takes 5 to 19"),
        ({"komi": "6.5"}, "a whole number"),
        ({"ko": "maybe"}, "true or false"),
        ({"score": "land"}, "area or no-komi or 0 to 9"),
        ({"label": "two words"}, "one word"),
        ({"bord_size": 9}, "did you mean 'board_size'"),
        ({"ko": 1, "KO": 0}, "given twice"),
    ],
)
def test_a_bad_option_says_what_is_allowed(given, why):
    with pytest.raises(InputError, match=why):
        settle_options(OPTIONS, given)
