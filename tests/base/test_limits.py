import pytest

from referee.base.units import parse_memory, parse_time, show_time
from referee.engine.limits import Limits, merge_limits
from referee.errors import InputError


@pytest.mark.parametrize(
    ("text", "ms"),
    [("0", 0), ("250ms", 250), ("1.5s", 1500), (".5S", 500), (" 2 m ", 120_000), ("1min", 60_000)],
)
def test_times(text, ms):
    assert parse_time(text) == ms


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("5", "ambiguous"),
        ("0.5", "ambiguous"),
        ("9999m", "--no-clock"),
        *[(text, "not a time") for text in ("", "-1s", "1h", "1,5s", "infs", "1e3ms", "٣s")],
    ],
)
def test_bad_times(text, why):
    with pytest.raises(InputError, match=why):
        parse_time(text)


def test_sizes():
    assert [*map(parse_memory, ("256MB", "1GB", "0.5g", "2 GiB"))] == [256, 1024, 512, 2048]
    with pytest.raises(InputError, match="ambiguous"):
        parse_memory("512")


def test_the_defaults():
    written = {"move_time": "1s", "bank": "2s", "start_time": "10s", "memory": "1GB"}
    assert Limits() == merge_limits(Limits(), written) == Limits(1000, 2000, 10_000, 1024)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"bank": "3"}, "^bank: '3' is ambiguous"),
        ({"move_time": "0", "bank": "0"}, "no time to move"),
        ({"start_time": "0"}, "start time"),
        ({"memory": "0"}, "memory"),
        ({"cores": 0}, "core"),
    ],
)
def test_limits_that_no_bot_could_meet(given, why):
    with pytest.raises(InputError, match=why):
        merge_limits(Limits(), given)


def test_what_is_left_out_stays_as_it_was():
    base = Limits(move_ms=5, bank_ms=7, memory_mb=64, clock=False, cores=2)
    written = {"bank": "0", "memory": None, "clock": None, "start_time": "3s"}
    assert merge_limits(base, written) == Limits(5, 0, 3000, 64, False, 2)
    with pytest.raises(InputError, match="no time to move"):
        merge_limits(Limits(move_ms=0), {"bank": "0"})
    with pytest.raises(InputError, match="did you mean 'move_time'"):
        merge_limits(base, {"move_tim": "1s"})


def test_showing_times():
    assert [*map(show_time, (0.0421, 250, 1000, 1234))] == ["0.0421 ms", "250 ms", "1 s", "1.23 s"]
