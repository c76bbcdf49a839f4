"""Each Dendoku sample's idea, on a position where it matters."""

import random
from collections import Counter

import pytest
from sampling import decide, events_in, load, random_game, view_in

SQUARES = [column + row for row in "123456789" for column in "abcdefghi"]


def position(laid, rack):
    """The turn of a seat that holds `rack`, after two seats took turns to lay `laid`."""
    moves = laid.split()
    tiles = {SQUARES.index(move[2:]): move[0] for move in moves}

    def conflict(a, b):
        return a // 9 == b // 9 or a % 9 == b % 9 or (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3)

    legal = [
        f"{number}@{name}"
        for number in sorted(set(rack.split()))
        for square, name in enumerate(SQUARES)
        if square not in tiles
        and not any(tile == number and conflict(square, other) for other, tile in tiles.items())
    ]
    seats = [(len(moves) - turn) % 2 for turn in range(len(moves))]
    events = [f"event {s} play {m} 0\nevent {s} draw" for s, m in zip(seats, moves, strict=True)]
    rows = ["".join(tiles.get(9 * row + column, ".") for column in range(9)) for row in range(9)]
    return "\n".join(
        [*events, f"rack {rack}", f"board {' '.join(rows)}", f"legal {' '.join(legal)}"]
    )


@pytest.mark.parametrize("name", ["greedy", "multiples"])
@pytest.mark.parametrize(
    ("settings", "move", "points"),
    [
        ("", "7@f6", 24),
        ("diagonals=false", "7@c1", 10),
        ("diagonals=false line_score=50", "@c1", 50),
    ],
)
def test_takes_the_best_line_under_the_options(name, settings, move, points):
    turn = position("1@a1 2@b1 8@d4 9@e5", "3 4 5 6 7")
    played, note = decide("dendoku", name, turn, settings)
    assert played.endswith(move)
    assert note == f"scores {points}"


def test_greedy_counts_no_line_through_a_blocker():
    turn = "board 1#......." + " ........." * 8 + "\nlegal 5@c1"
    assert decide("dendoku", "greedy", turn)[1] == "nothing scores"


@pytest.mark.parametrize("seed", range(3))
def test_multiples_spends_a_copy_when_nothing_scores(seed):
    assert decide("dendoku", "multiples", position("1@a1", "2 4 4 7 9"), seed=seed)[0][0] == "4"


def test_cautious_opens_no_line_while_it_has_a_quiet_move():
    # Every section but the last has its centre filled, and a centre is in line with every square.
    turn = position("1@b2 2@e2 3@h2 4@b5 5@e5 6@h5 7@b8 8@e8", "1 2 3 4 5")
    move, note = decide("dendoku", "cautious", turn)
    assert move[2] in "ghi" and move[3] in "789"
    assert note == "scores 0, leaves at most 0"


def test_cautious_sees_that_a_tile_in_another_section_can_spoil_a_line():
    board = load("dendoku", "cautious").Board("89" + "." * 79, {})
    assert board.best_reply(SQUARES.index("e5"), 7) == 8 + 9 + 7
    assert board.best_reply(SQUARES.index("e1"), 7) == 8 + 9 + 6


def test_expert_takes_a_rich_line():
    assert decide("dendoku", "expert", position("8@a1 9@b1", "1 2 3 4 7"))[0] == "7@c1"


def test_expert_doubts_the_numbers_that_would_have_scored():
    expert = load("dendoku", "expert")
    memory, dice = expert.Memory({"seat": "0", "players": "2"}), random.Random(1)
    # Seat 1 finished the line with a 3, where 4 to 7 would have scored more.
    for event in events_in(position("8@a1 9@b1 3@c1", "")):
        memory.observe(*event)
    dealt = Counter(n for _ in range(300) for n in memory.imagine([1, 2, 4, 5, 9], dice)[0][1])
    assert dealt[1] > 2 * dealt[4] > 0
    assert dealt[2] > 2 * dealt[7] > 0


@pytest.mark.parametrize("players", [3, 5, 8])
def test_expert_follows_the_rules_and_imagines_only_possible_deals(players):
    expert = load("dendoku", "expert")
    dice, passes = random.Random(players), 0
    for seed in range(3):
        seats = range(players)
        memories = [expert.Memory({"seat": seat, "players": players}) for seat in seats]
        for position, sent in random_game("dendoku", str(seed), players):
            memory = memories[position.state.seat]
            board, turn = memory.board, sent.turn(memory.seat)
            for seat, kind, details in events_in(turn):
                if kind == "play":
                    assert board.gain(*expert.parse_move(details[0])) == int(details[1])
                memory.observe(seat, kind, details)
            view = view_in(turn)
            rack = [int(word) for word in view["rack"]]
            allowed = {
                f"{n}@{SQUARES[s]}" for n in rack for s in range(81) if board.fits(s) >> n & 1
            }
            assert allowed == set(view["legal"])

            racks, bag = memory.imagine(rack, dice)
            assert [str(len(held)) for held in racks] == view["counts"]
            everything = Counter(
                filter(None, board.tiles + bag + [n for held in racks for n in held])
            )
            assert everything == dict.fromkeys(range(1, 10), 9)
            for seat in memory.stuck:
                passes += 1
                assert not any(map(board.has_room, racks[seat]))
    assert passes


@pytest.mark.parametrize(("sides", "chosen"), [({}, "1@a1"), ({"sides": "0,1,0,1"}, "1@b1")])
def test_expert_gives_points_away_only_to_a_partner(monkeypatch, sides, chosen):
    expert = load("dendoku", "expert")
    points_by_square = {0: [5, 0, 0, 0], 1: [0, 0, 30, 0]}
    monkeypatch.setitem(
        expert.choose.__globals__, "play_out", lambda _, move, *rest: points_by_square[move[0]]
    )
    memory = expert.Memory({"seat": "0", "players": "4", **sides})
    view = {"legal": ["1@a1", "1@b1"], "rack": ["1"] * 5}
    assert expert.choose(view, memory, random.Random(1))[0] == chosen
