"""Reshuffle all that a seat has not seen. What it is sent and shown must stay the same."""

import random

import pytest
from playing import dealt, position_for, random_log

from referee.engine.transcript import Transcript
from referee.games import IllegalMove


def seen_by(seat, position, moves):
    """Every byte that the seat is sent or shown up to the end of `moves`, and the public story."""
    sent = Transcript(position, "seed")
    seen = [sent.starts[seat]]
    for move in [*moves, None]:
        seen.append(position.state.picture(seat))
        if position.state.seat == seat:
            seen.append(sent.turn(seat))
        if move:
            position.play(move)
    return seen, [(actor, words) for actor, words, _ in position.state.events]


def reshuffled_dominoes(deal, state, seat, dice):
    hidden = [*state.hands[1 - seat], *state.boneyard]
    swap = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))
    hands = [[swap.get(tile, tile) for tile in hand] for hand in deal["hands"]]
    return deal | {"hands": hands, "boneyard": [swap.get(t, t) for t in deal["boneyard"]]}


def reshuffled_dendoku(deal, state, seat, dice):
    bag, players, first = list(deal["bag"]), state.players, deal["first"]
    places = {(first + turn) % players: [*range(5 * turn, 5 * turn + 5)] for turn in range(players)}
    undrawn = [*range(5 * players, 81)]
    for actor, words, _ in state.events:
        if words == "draw":
            places[actor].append(undrawn.pop(0))
        elif words.startswith("play"):
            places[actor].remove(next(at for at in places[actor] if bag[at] == int(words[5])))
    hidden = [at for other, held in places.items() if other != seat for at in held] + undrawn
    for at, source in zip(hidden, dice.sample(hidden, len(hidden)), strict=True):
        bag[at] = deal["bag"][source]
    return deal | {"bag": bag}


@pytest.mark.parametrize(
    ("name", "players", "reshuffled"),
    [
        ("dominoes", 2, reshuffled_dominoes),
        ("dendoku", 2, reshuffled_dendoku),
        ("dendoku", 5, reshuffled_dendoku),
    ],
)
def test_a_seat_cannot_tell_apart_deals_that_differ_in_hidden_tiles(name, players, reshuffled):
    compared = with_hidden_draws = 0
    for seed in range(300 if name == "dominoes" else 30):
        dice, deal = random.Random(seed), dealt(name, seed, players)
        moves = [turn.move for turn in random_log(name, seed, players).turns]
        moves, seat = moves[: dice.randrange(len(moves))], dice.randrange(players)
        position = position_for(name, deal, players)
        seen, story = seen_by(seat, position, moves)
        for _ in range(10):
            other = reshuffled(deal, position.state, seat, dice)
            twin = position_for(name, other, players)
            try:
                twin_seen, twin_story = seen_by(seat, twin, moves)
            except IllegalMove:
                continue
            # That a rival could not move is public, so a deal in which it could is no twin.
            if _kinds(twin_story) == _kinds(story) and other != deal:
                assert twin_seen == seen
                compared += 1
                with_hidden_draws += any(a != seat and w.startswith("draw") for a, w in story)
                break
    assert compared > 20
    assert with_hidden_draws > 15


def _kinds(story):
    return [(actor, words.split()[0]) for actor, words in story]
