"""A huge wrong file is refused in little memory, and a large right one is read."""

import os
import threading
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

import pytest
from authoring import built, write, write_folder

from referee.base.units import MB
from referee.base.yaml_reader import parse_yaml, read_yaml
from referee.bots.downloads import download_at
from referee.contest.roster.people import read_roster
from referee.engine.game_process import find_game
from referee.errors import BuildError, InputError
from referee.games.lightcycles import LightCycles
from referee.runs.deals.files import read_pool


def pool(name, game=None):
    game = game or find_game("lightcycles" if Path(name).suffix == ".map" else "chess")
    return read_pool([name], game, 2, {}, pytest.fail)


def read(name):
    reader = {".csv": read_roster, ".yaml": read_yaml}.get(Path(name).suffix)
    return reader(Path(name)) if reader else pool(name)


@contextmanager
def memory_under(limit):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < limit
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "megabytes"), [("a.epd", 256), ("a.jsonl", 256), ("a.csv", 64), ("a.yaml", 16)]
)
def test_a_file_at_its_limit_is_refused_unread(name, megabytes):
    os.truncate(write(name), megabytes * MB)
    with memory_under(4 * MB), pytest.raises(InputError, match=f"must be under {megabytes} MB"):
        read(name)


@pytest.mark.parametrize(
    ("name", "piece", "message"),
    [
        ("a.map", ".\n", "line 201: .*at most 200 squares"),
        ("a.map", "." * 9999 + "\n", "line 1: .*at most 200 squares"),
        ("a.map", ".", "line 1: a line must be under 1 MB"),
        ("a.epd", "no position\n", "line 1: .*is not a FEN"),
        ("a.epd", "8/", "line 1: a line must be under 1 MB"),
        ("a.pgn", "e4\n", "line 2: .*'e4'"),
        ("a.jsonl", "{}\n", "line 1: expected"),
    ],
    ids=lambda value: value[:12],
)
def test_deals_are_read_no_further_than_the_first_fault(name, piece, message):
    write(name, piece * (16 * MB // len(piece)))
    with memory_under(6 * MB), pytest.raises(InputError, match=message):
        pool(name)


@pytest.mark.parametrize(
    ("name", "start", "piece", "message"),
    [
        ("a.csv", "name\n", "a\n", "may have 100,000 rows"),
        ("a.csv", "", "a\n", "has no header"),
        ("a.csv", "name", "a", "line 1: a line must be under 1 MB"),
        ("a.csv", "name" + ",a" * 5000, "\n", "line 1: it has over 5,000 columns"),
        ("a.csv", "name" + ",a" * 4999, "\na", "20,000,000 cells"),
        ("a.csv", 'name\nAna\n"', "a\n", "line 3: a quote is left open"),
        ("a.yaml", "", "- a\n", "line 300000: .*over 300,000 values"),
        ("a.yaml", "format: referee-log/1\nturns:\n", "- a\n", "over 300,000 values"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_past_a_limit_is_named(name, start, piece, message):
    write(name, start + piece * (2 * MB // len(piece)))
    with pytest.raises(InputError, match=message):
        read(name)


def test_a_turn_counts_as_one_value_unless_an_alias_repeats_it(monkeypatch):
    monkeypatch.setattr("referee.base.yaml_reader.MOST_VALUES", 100)
    turns = "turns:\n" + "- {seat: 0, stats: {a: 1}}\n" * 90
    assert len(parse_yaml(f"format: x\n{turns}", "f").data()["turns"]) == 90
    for text in (turns, "format: x\nturns:\n- &a [1, 2, 3]\n- [" + "*a, " * 30 + "]"):
        with pytest.raises(InputError, match="over 100 values"):
            parse_yaml(text, "f")


def test_thousands_of_unknown_keys_are_not_searched_for_misspellings():
    node = parse_yaml("".join(f"key{number}: 1\n" for number in range(1001)), "f")
    with pytest.raises(InputError, match="over 1,000 keys"):
        node.fields((), ("game",), extras=True)


def test_endless_empty_lines_are_refused(monkeypatch):
    monkeypatch.setattr("referee.base.textfile.MOST_LINES", 1000)
    with pytest.raises(InputError, match="over 1,000 lines"):
        pool(write("a.map", "\n" * 1001))


def test_a_map_may_come_through_a_pipe():
    os.mkfifo("a.map")
    writer = threading.Thread(target=Path("a.map").write_text, args=("0.1\n",), daemon=True)
    writer.start()
    assert pool("a.map")[0].deal == {"rows": ["0.1"]}
    writer.join()


def test_a_games_own_read_deals_is_given_the_whole_text():
    class Padded(LightCycles):
        def read_deals(self, text, suffix):
            assert text == "x" * 2 * MB + "\n0.1\n"
            return super().read_deals(text.lstrip("x"), suffix)

    Path("a.map").write_bytes(b"x" * 2 * MB + b"\r\n0.1\r\n\x1a")
    assert pool("a.map", Padded())[0].deal == {"rows": ["0.1"]}


def test_a_roster_of_the_largest_contest_in_teams():
    rows = (f"Person {n},{n},Team {n // 3}" + ",9.5" * 20 for n in range(30_000))
    write("a.csv", "name,id,team" + ",Quiz" * 20 + "\n" + "\n".join(rows))
    teams = read("a.csv").teams()
    assert (len(teams), {len(team) for team in teams.values()}) == (30_000, {3})


def test_gradescopes_metadata_is_not_held_whole():
    output = "  :results:\n" + "    - a line that the autograder printed\n" * 20_000
    names = [f"Person {number}" for number in range(20)]
    records = (
        f"submission_{number}:\n  :submitters:\n  - :name: {name}\n{output}"
        for number, name in enumerate(names)
    )
    files = {f"submission_{number}/bot.py": f"# {number}" for number in range(20)}
    write_folder("all", files | {"submission_metadata.yml": "---\n" + "".join(records)})
    with memory_under(8 * MB):
        found = download_at(Path("all"), lambda _: True)
    assert {submission.student.name for submission in found} == set(names)


def test_a_notebook_at_its_limit_is_refused():
    os.truncate(write("bot.ipynb", "{"), 64 * MB)
    with pytest.raises(BuildError) as failure:
        built("bot.ipynb")
    assert "a notebook must be under 64 MB; clear its outputs" in failure.value.output
