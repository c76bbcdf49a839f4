"""Light cycles, against a plain second implementation of protocols/lightcycles.md."""

import os
import random
import sys
from collections import Counter
from pathlib import Path

import pytest
from playing import dealt, events_of, position_for
from support import run

from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games import IllegalMove
from referee.games.catalog import sample_deals
from referee.runs.deals.files import read_deal

GAME = find_game("lightcycles")
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def squares(rows):
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


class NaiveCycles:
    def __init__(self, rows, players):
        self.rows, symbols = rows, squares(rows)
        self.heads = {int(s): at for at, s in symbols.items() if s.isdigit() and int(s) < players}
        self.free = {at for at, symbol in symbols.items() if symbol != "#"} - set(
            self.heads.values()
        )
        self.scores = [0] * players

    def target(self, seat, move):
        return tuple(a + b for a, b in zip(self.heads[seat], STEPS[move], strict=True))

    def tick(self, moves):
        targets = {seat: self.target(seat, move) for seat, move in moves.items()}
        aimed_at = Counter(targets.values())
        self.heads = {s: at for s, at in targets.items() if at in self.free and aimed_at[at] == 1}
        self.free -= set(self.heads.values())
        for seat in self.heads:
            self.scores[seat] += 1

    def view(self):
        symbols = dict.fromkeys(self.free, ".") | {at: str(s) for s, at in self.heads.items()}
        return "\n".join(
            "row " + "".join(symbols.get((x, y), "#") for x in range(len(row)))
            for y, row in enumerate(self.rows)
        )


def small_map(dice):
    width, height = dice.randint(1, 7), dice.randint(5, 7)
    symbols = [*"01237", *dice.choices("......#", k=width * height - 5)]
    dice.shuffle(symbols)
    rows = ["".join(symbols[at : at + width]) for at in range(0, len(symbols), width)]
    return rows if dice.random() < 0.5 else ["".join(c) for c in zip(*rows, strict=True)]


def test_agrees_with_a_naive_implementation():
    seen = Counter()
    for seed in range(750):
        dice, players = random.Random(seed), 2 + seed % 3
        rows = small_map(dice) if seed % 125 else dealt("lightcycles", seed, players)["rows"]
        position = position_for("lightcycles", {"rows": rows}, players)
        state, naive, left_in = position.state, NaiveCycles(rows, players), {}
        while len(naive.heads) > 1:
            moves, tick = {}, position.tick
            for seat in sorted(naive.heads):
                assert (state.seat, state.view(seat)) == (seat, naive.view())
                safe = [move for move in STEPS if naive.target(seat, move) in naive.free]
                if dice.random() < 0.03:
                    left_in[seat] = tick
                    position.forfeit_turn("timeout")
                else:
                    moves[seat] = dice.choice(safe if safe and dice.random() < 0.95 else "NESW")
                    position.play(moves[seat])
            free_targets = [at for s in moves if (at := naive.target(s, moves[s])) in naive.free]
            seen["head-on"] += len(set(free_targets)) < len(free_targets)
            naive.tick(moves)
        performances = [
            (0, left_in[s]) if s in left_in else (1, naive.scores[s]) for s in range(players)
        ]
        ranks = [1 + sum(other > merit for other in performances) for merit in performances]
        assert state.seat is None
        assert (ranks, naive.scores) == position.result()[:2]
        assert state.view(0) == naive.view()
        assert state.picture(None)
        seen.update(forfeit=bool(left_in), draw=ranks.count(1) > 1)
    assert min(seen["head-on"], seen["forfeit"], seen["draw"]) > 20


def test_the_square_of_a_head_on_crash_stays_free():
    position = position_for("lightcycles", {"rows": ["0.1", "...", "2.3"]}, 4)
    for move in "EWNn":
        position.play(move)
    assert position.state.view(2) == "row #.#\nrow 2.3\nrow #.#"
    assert len(events_of(position)) == 6
    assert [event[:2] for event in position.state.events[-2:]] == [(0, "crash"), (1, "crash")]


def test_a_seat_that_never_started_is_a_wall():
    position = position_for("lightcycles", {"rows": ["0.1", "..2"]}, 3)
    position.forfeit({1: "crash"})
    assert position.state.view(0) == "row 0.#\nrow ..2"


@pytest.mark.parametrize("text", ["", "NE", "north", "N E", "0"])
def test_only_four_moves_are_legal(text):
    with pytest.raises(IllegalMove):
        position_for("lightcycles", {"rows": ["0.1"]}).play(text)


def assert_fair(rows, starts):
    """Some turn of the map takes each start to each other, and all free squares are joined."""
    symbols = squares(rows)
    walls = {at for at, symbol in symbols.items() if symbol == "#"}
    start = next(at for at, symbol in symbols.items() if symbol == "0")
    images = {start}
    for _ in range(starts - 1):
        turned = walls
        for _ in range(4 // starts):
            turned = {(len(rows) - 1 - y, x) for x, y in turned}
            start = (len(rows) - 1 - start[1], start[0])
        assert turned == walls
        images.add(start)
    assert len(images) == starts
    assert {at for at, symbol in symbols.items() if symbol.isdigit()} <= images - walls
    unreached, edge = set(symbols) - walls, {start}
    while edge:
        unreached -= edge
        edge = {(x + dx, y + dy) for x, y in edge for dx, dy in STEPS.values()} & unreached
    assert not unreached


@pytest.mark.parametrize(("players", "starts"), [(2, 2), (3, 4), (4, 4)])
def test_generated_maps_favour_no_seat(players, starts):
    maps = [dealt("lightcycles", seed, players)["rows"] for seed in range(150)]
    assert len({tuple(rows) for rows in maps}) > 140
    for rows in maps:
        assert sorted(filter(str.isdigit, "".join(rows))) == list("0123"[:players])
        assert_fair(rows, starts)


def test_each_of_three_seats_is_as_often_the_one_in_the_middle():
    middles = Counter()
    for seed in range(450):
        symbols = squares(dealt("lightcycles", seed, 3)["rows"])
        middles.update(
            s for (x, y), s in symbols.items() if s.isdigit() and symbols[14 - x, 14 - y] == "."
        )
    assert len(middles) == 3 and min(middles.values()) > 115


def test_the_sample_maps_are_fair_for_two_and_four():
    assert len(sample_deals(GAME)) >= 3
    for path in sample_deals(GAME).values():
        rows = read_deal(path, GAME, 4, {})[0]["rows"]
        assert_fair(rows, 4)
        assert "".join(rows).index("0") == "".join(rows)[::-1].index("1")


@pytest.mark.parametrize(
    "content",
    [
        b"0..\n.#.\n..1",
        b"\xef\xbb\xbf0..\r\n.#.\r\n..1\r\n\r\n\x1a",
        b"\r  0.. \r\t.#.\t\r  ..1\xc2\xa0\r",
        "0..\r\n.#.\r\n..1\r\n".encode("utf-16"),
    ],
)
def test_a_map_is_read_however_it_was_saved(content):
    Path("MAP.TXT").write_bytes(content)
    assert read_deal(Path("MAP.TXT"), GAME, 2, {})[0] == {"rows": ["0..", ".#.", "..1"]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("m.txt", "\n0.\n...\n..1\n", "m.txt, line 2: .*has 2 squares, and others have 3"),
        ("m.txt", "0..\n\n.x.\n..1\n", "m.txt, line 3: .*column 2 holds 'x'"),
        ("m.txt", "0..\n..1\n.0.\n", "m.txt, line 3: .*seat 0 has a second start"),
        ("m.txt", "0..\n..2\n", "m.txt, line 1: .*no start for seat 1"),
        ("m.txt", " \n", "m.txt: .*the map is empty"),
        ("m.txt", "01" + "." * 199, "m.txt, line 1: .*at most 200"),
        ("m.yaml", "rows:\n- 0..\n- ##1\n", "m.yaml, line 1: .*in quotes"),
        ("m.yaml", "rows: ['0..', '.?1']\n", "m.yaml, line 1: .*in row 2, column 2"),
    ],
)
def test_a_bad_map_is_refused_by_file_and_line(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_deal(Path(name), GAME, 2, {})


def test_a_package_keeps_the_name_of_a_later_built_in_game():
    about = Path("lib/own-1.0.dist-info")
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: own\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[referee.games]\nlightcycles = own\n")
    Path("lib/own.py").write_text(
        "from referee.games.dominoes import Dominoes\n"
        "class Own(Dominoes):\n    name = 'lightcycles'\n"
    )
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([os.path.abspath("lib"), *sys.path])}
    done = run("match", "lightcycles", "random", "random", "--games", "2", "--out", "o", env=env)
    assert done.stderr.count("note: lightcycles is the installed game in own") == 1
    assert "boneyard" in Path("o/games/000001.yaml").read_text()
    assert "note:" not in run("play", "dominoes", "random", "random", env=env).stderr
