"""A redeal agrees with all that the seat to move was told, and with nothing else."""

import random
from collections import Counter
from pathlib import Path

import pytest
from playing import FIVES, TILES, dealt, events_of, position_for, random_turns

from referee.games import Dice, IllegalMove
from referee.games.interface import events_told_to
from referee.testing import check_game


def dominoes_deal(own, rival, boneyard):
    return {"first": 0, "hands": [own, rival], "opening": own[0], "boneyard": boneyard}


def test_every_deal_of_dominoes_that_fits_the_events_is_as_likely():
    """Compare with dealing at random, and keeping the deals in which the same things happen."""
    own = ["0-0", "0-1", "1-2", "3-3", "4-4", "5-5", "6-6"]
    rest = [tile for tile in TILES if tile not in own]
    rival = ["1-1", "1-3", "2-3", "3-4", "4-5", "5-6", "4-6"]
    moves = ["0-1R", "1-1R"]  # the rival had to draw at 0-0, and may have drawn the 1-1

    def replay(hand, boneyard):
        position = position_for("dominoes", dominoes_deal(own, hand, boneyard))
        try:
            for move in moves:
                position.play(move)
        except IllegalMove:
            return None
        return position.state

    real = replay(rival, [tile for tile in rest if tile not in rival])
    dice, kept = random.Random(1), []
    no_blanks = [tile for tile in rest if "0" not in tile]
    while len(kept) < 2000:
        hand = dice.sample(no_blanks, 7)
        others = [tile for tile in rest if tile not in hand]
        state = replay(hand, dice.sample(others, 14))
        if state and events_told_to(0, state.events) == events_told_to(0, real.events):
            kept.append(state)
    redealt = [real.redeal_unseen(Dice(str(seed))) for seed in range(2000)]

    def blanks_held(states):
        return Counter(sum("0" in tile for tile in state.hands[1]) for state in states)

    assert set(blanks_held(redealt)) == {0, 1}
    assert blanks_held(redealt)[1] == pytest.approx(blanks_held(kept)[1], abs=110)
    first_drawn = [sum("0" in state.boneyard[0] for state in each) for each in (redealt, kept)]
    assert first_drawn[0] == pytest.approx(first_drawn[1], abs=110)


def test_a_rival_that_has_just_drawn_holds_at_most_one_tile_that_fitted():
    checked = 0
    for seed in range(60):
        position = position_for("dominoes", dealt("dominoes", seed))
        for _ in random_turns(position, seed):
            state, seat = position.state, position.state.seat
            if seat is not None and state.events[-1][:2] == (1 - seat, "draw"):
                twin, ends = state.redeal_unseen(Dice(str(seed))), {state.line[0], state.line[-1]}
                assert sum(bool(ends & {*tile}) for tile in twin.hands[1 - seat]) <= 1
                unseen = [sorted(each.hands[1 - seat] + each.boneyard) for each in (state, twin)]
                assert unseen[0] == unseen[1]
                assert twin.events[-1] == (1 - seat, "draw", "")
                checked += 1
    assert checked > 50


def test_a_dendoku_seat_that_passed_is_dealt_only_what_did_not_fit_then():
    checked = 0
    for seed in range(10):
        position, could_fit = position_for("dendoku", dealt("dendoku", seed, 5), 5), {}
        state = position.state
        for _ in random_turns(position, seed):
            for event in events_of(position):
                if event.endswith("pass"):
                    could_fit.setdefault(int(event[0]), {n for n in range(10) if state._open[n]})
            if could_fit and state.seat is not None:
                twin = state.redeal_unseen(Dice(str(seed)))
                assert all(numbers.isdisjoint(twin.racks[s]) for s, numbers in could_fit.items())
                assert list(map(len, twin.racks)) == list(map(len, state.racks))
                tiles = Counter([*filter(None, twin.tiles), *twin.bag, *sum(twin.racks, [])])  # noqa: RUF017
                assert set(tiles.values()) == {9}
                checked += 1
    assert checked > 10


REDEAL = """
from copy import copy, deepcopy

def redeal_unseen(self, dice):
    twin = deepcopy(self)
    others = [hand for seat, hand in enumerate(twin.hands) if seat != self.seat]
    twin.deck = dice.shuffled(sorted(sum(others, twin.deck)))
    for hand in others:
        hand[:] = [twin.deck.pop() for _ in hand]
    twin.events = [(who, said, secret * (who == self.seat)) for who, said, secret in self.events]
    return twin

FivesState.redeal_unseen = redeal_unseen
"""
ADD = "FivesState.redeal_unseen ="
SLIPS = {
    "unsorted": ("sorted(sum(others, twin.deck))", "sum(others, twin.deck)", "depends on what"),
    "own hand": (" if seat != self.seat", "", "changed the view of seat"),
    "no copy": ("twin = deepcopy(self)", "twin = self", "changed the original's"),
    "nothing dealt": ("    others =", "    return twin\n    others =", "changes nothing"),
    "shallow": (ADD, f"FivesState.__deepcopy__ = lambda s, _: copy(s)\n{ADD}", "playing a copy"),
    "peeks": (
        ADD,
        f"FivesState.numeric_view = lambda s, _: [(s.deck or [0])[0] / 9]\n{ADD}",
        "shows seat",
    ),
    "too large": (ADD, f"FivesState.numeric_view = lambda s, _: [2]\n{ADD}", "from 0 to 1"),
    "few actions": (ADD, f"FivesState.action_names = lambda s: ['1']\n{ADD}", "lacks the legal"),
    "bad guide": (ADD, f"FivesState.playout_moves = lambda s: ['x']\n{ADD}", "some legal moves"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_check_game_finds_a_slip_in_an_optional_method(slip):
    old, new, words = SLIPS[slip]
    assert old in REDEAL
    Path("slip.py").write_text(FIVES.read_text() + REDEAL.replace(old, new))
    with pytest.raises(AssertionError, match=words):
        check_game("slip.py", games=1)


def test_optional_steps_are_taken_only_for_games_with_those_methods():
    optional = {"copies", "redeals", "playouts", "numbers"}
    assert not optional & {step.name for step in check_game(FIVES, games=1).steps}
    assert optional <= {step.name for step in check_game("dendoku", games=1).steps}
