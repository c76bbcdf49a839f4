import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_rules import NaiveDendoku, NaiveDominoes
from playing import TILES, dealt, events_of, position_for, random_turns
from support import ROOT

from referee.games import IllegalMove
from referee.games.catalog import BUILT_IN_GAMES


def dendoku_case(seed):
    dice = random.Random(seed)
    options = {
        "rack_size": dice.randint(1, 9),
        "penalty": dice.choice([0, 1, 20, 1000]),
        "diagonals": dice.random() < 0.5,
        "line_score": dice.choice(["sum", "sum", 0, 10]),
    }
    players = 2 + seed % 7
    return dealt("dendoku", seed, players), players, options


def assert_agree(position, naive, turns):
    while True:
        seat = position.state.seat
        assert (seat, events_of(position)) == (naive.seat, naive.events)
        if seat is None:
            assert position.result() == naive.result()
            return
        assert position.state.legal() == naive.legal(seat)
        assert position.state.view(seat).split("\n") == naive.view(seat)
        turn = next(turns)
        naive.play(turn.move) if turn.move else naive.forfeit(turn.forfeit)


def test_dominoes_agrees_with_a_naive_statement_of_the_rules():
    endings = set()
    for seed in range(1000):
        deal = dealt("dominoes", seed)
        position = position_for("dominoes", deal)
        assert_agree(position, NaiveDominoes(deal), random_turns(position, seed))
        endings.add((position.result().reason, *position.result().ranks))
    assert len(endings) == 5


def test_dendoku_agrees_with_a_naive_statement_of_the_rules():
    kinds = set()
    for seed in range(42):
        deal, players, options = dendoku_case(seed)
        position = position_for("dendoku", deal, players, **options)
        turns = random_turns(position, seed, forfeit_chance=0.04 if seed % 3 == 0 else 0)
        assert_agree(position, NaiveDendoku(deal, players, **options), turns)
        kinds |= {event.split()[1] for event in events_of(position)} | {position.result().reason}
    assert kinds == {"play", "block", "draw", "pass", "forfeit", "finished"}


def test_dominoes_keeps_every_tile_and_an_unbroken_line():
    for seed in range(200):
        position = position_for("dominoes", dealt("dominoes", seed))
        state = position.state
        for _ in random_turns(position, seed):
            laid = [min(tile, tile[::-1]) for tile in state.line.split()]
            assert sorted([*laid, *state.hands[0], *state.hands[1], *state.boneyard]) == TILES
            assert all(a == b for a, b in re.findall(r"(\d) (\d)", state.line))


def test_dendoku_keeps_every_tile_and_a_valid_sudoku():
    rows = [range(at, at + 9) for at in range(0, 81, 9)]
    columns = [range(at, 81, 9) for at in range(9)]
    corners = [down + across for down in (0, 27, 54) for across in (0, 3, 6)]
    sections = [[at + 9 * (n // 3) + n % 3 for n in range(9)] for at in corners]
    for seed in range(35):
        deal, players, options = dendoku_case(seed)
        position = position_for("dendoku", deal, players, **options)
        state = position.state
        for _ in random_turns(position, seed, forfeit_chance=0.01):
            board = "".join(state.view(0).splitlines()[1].split()[1:])
            off_board = [number for pile in (state.bag, *state.racks) for number in pile]
            everywhere = Counter([*map(int, filter(str.isdigit, board)), *off_board])
            assert everywhere == dict.fromkeys(range(1, 10), 9)
            for house in (*rows, *columns, *sections):
                numbers = [board[at] for at in house if board[at].isdigit()]
                assert len(numbers) == len(set(numbers))


def pieces(*choices):
    return st.tuples(*map(st.sampled_from, choices)).map("".join)


@pytest.mark.parametrize("name", ["dominoes", "dendoku"])
@settings(max_examples=300)
@given(
    st.text()
    | st.text("0123456789-@ \tLRlrabeiAEIj", max_size=6)
    | pieces("01234567", "-", "01234567", ["", " "], "LRlrX")
    | pieces("0123456789", "@ ", "aeijAEIJ", "0123456789")
)
def test_any_text_is_a_listed_move_or_changes_nothing(name, text):
    position = position_for(name, dealt(name, 7))
    state = position.state
    legal, before = state.legal(), (state.seat, state.picture(None), events_of(position))
    with suppress(IllegalMove):
        made = position.play(text)
        assert made in legal
        assert Counter(filter(str.isalnum, text.lower())) == Counter(
            filter(str.isalnum, made.lower())
        )
        return
    assert text not in legal
    assert (state.seat, state.picture(None), events_of(position)) == before


def test_nothing_outside_a_games_folder_names_it():
    package = ROOT / "referee"
    files = [path for path in package.rglob("*.*") if "__pycache__" not in path.parts]
    # Chess and Go have dialects and file formats of their own, which must name them.
    names = sorted({*BUILT_IN_GAMES} - {"chess", "go"})
    assert names == ["dendoku", "dominoes", "lightcycles"]
    naming = [
        (name, str(path.relative_to(package)))
        for path in files
        for name in names
        if package / "games" / name not in path.parents
        and name.removesuffix("es").encode() in path.read_bytes().lower()
    ]
    listed = [(name, "games/catalog.py") for name in names]
    # The help takes one game for its examples, and one dialect is for that game alone.
    others = [("dominoes", "cli/app.py"), ("dominoes", "engine/dialects/aigaming.py")]
    assert sorted(naming) == sorted([*listed, *others])
