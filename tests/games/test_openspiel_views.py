"""The lines that OpenSpiel seats are sent, in the games where that takes most care."""

import json
import re
import zlib
from base64 import b64decode
from pathlib import Path

import pytest
from playing import random_log, random_turns
from support import run

from referee.engine.position import Position
from referee.engine.replay import walk
from referee.engine.transcript import Transcript
from referee.games import Dice
from referee.games.catalog import load_game
from referee.games.openspiel.knowledge import LONGEST_INFO
from referee.games.options import settle_options
from referee.output.site.frames import pack_frames
from referee.output.terminal.game import screens

SAMPLES = Path(__file__).parent / "openspiel-logs"


def started(name, seed=1, players=2, **options):
    game = load_game(f"openspiel:{name}")  # into this process, since tests look inside its states
    settled = settle_options(game.options, options)
    return Position(game, game.deal(Dice(str(seed)), players, settled), players, settled)


def lines_of(view, key):
    return [line[len(key) + 1 :] for line in view.split("\n") if line.startswith(f"{key} ")]


def call(position):
    position.play(next(move for move in position.state.legal() if "Call" in move))


def test_a_poker_seat_is_told_the_board():
    position = started("universal_poker")
    call(position)
    call(position)
    state = position.state
    table = json.loads(state.inner.to_json())
    (own, other), board = table["player_hands"], table["board_cards"]
    view, picture = state.view(0), state.picture(0)
    assert f"[Private: {own}][Public: {board}][Sequences: cc|]" in lines_of(view, "info")[0]
    assert board in picture and other not in view + picture


def test_a_seat_sees_each_tile_since_its_last_move_once():
    position, laid = started("python_team_dominoes", players=4), []
    for _ in range(4):
        laid.append(position.play(position.state.legal()[0]).replace("_", " "))
    view = position.state.view(0)
    assert position.state.seat == 0 and view == position.state.view(0)
    told = [*lines_of(view, "seen"), *lines_of(view, "obs")]
    assert [line.partition("last_action:")[2] for line in told] == laid
    assert [line.split()[0] for line in told] == ["1", "2", "3", "p0"]


def test_with_perfect_information_only_chance_adds_lines():
    position = started("chess")
    for _ in zip(range(6), random_turns(position, 1), strict=False):
        assert position.state.view(0) == f"obs {position.state.inner}"
    position = started("backgammon")
    seat = position.state.seat
    position.play(position.state.legal()[0])
    rolled = position.state.picture(None).splitlines()
    while position.state.seat != seat:
        position.play(position.state.legal()[0])
    assert lines_of(position.state.view(seat), "seen 1") == [line.rstrip() for line in rolled]


def test_the_second_seat_sees_the_roll_that_opened_the_game():
    position = started("maedn")
    opening = position.state.inner.observation_string(1).splitlines()
    while position.state.seat == 0:
        position.play(position.state.legal()[0])
    assert lines_of(position.state.view(1), "seen 1") == [line.rstrip() for line in opening]


@pytest.mark.parametrize(("name", "players"), [("hanabi", 2), ("dou_dizhu", 3)])
def test_hints_and_bids_are_events(name, players):
    position = started(name, players=players)
    turns = list(random_turns(position, 1))
    assert position.state.events == [(turn.seat, f"play {turn.move}", "") for turn in turns]


def test_nothing_of_a_tick_shows_until_it_ends():
    position = started("goofspiel", players=3, imp_info=True)
    state = position.state
    while state.seat is not None:
        before = [(state.view(seat), state.picture(seat)) for seat in range(3)]
        for _ in range(2):
            position.play(state.legal()[-1])
            assert before == [(state.view(seat), state.picture(seat)) for seat in range(3)]
        position.play(state.legal()[0])
        assert state.view(0) != before[0][0]


def test_a_long_information_state_is_sent_as_its_last_lines():
    position = started("kriegspiel")
    state, kept, cuts = position.state, {0: [], 1: []}, 0
    for _ in random_turns(position, 1):
        if (seat := state.seat) is not None:
            view = state.view(seat)
            info, cut = lines_of(view, "info"), int(*lines_of(view, "info_cut") or "0")
            kept[seat][cut:] = info
            assert kept[seat] == state.inner.information_state_string(seat).splitlines()
            assert len("\n".join(info)) <= LONGEST_INFO
            cuts += cut > 0
    assert cuts > 100


def test_one_long_line_of_information_is_sent_as_its_end():
    inner = "oshi_zumo(horizon=900)"
    position = started("turn_based_simultaneous_game", inner_game=inner)
    for _ in range(1600):
        position.play(position.state.legal()[0])
    view, whole = position.state.view(0), position.state.inner.information_state_string(0)
    assert lines_of(view, "info_cut") == ["1"]
    assert lines_of(view, "info") == [whole[-LONGEST_INFO:]]


def test_go_fish_does_not_show_the_card_that_another_drew():
    position, draws = started("go_fish"), set()
    state = position.state
    for _ in random_turns(position, 1):
        draws |= {*re.findall(r"asked -3 for (\S+)", state.view(0) + state.picture(0))}
    assert draws == {"-1"}


def test_dark_hex_does_not_count_the_rivals_tries():
    views = set()
    for tries in (["c3"], ["a1", "c3"]):
        position = started("dark_hex")
        for move in ("a1", *tries):
            position.play(move)
        views.add(position.state.view(0))
    assert [lines_of(view, "info") for view in views] == [["x..", "...", "...", "0,0"]]


@pytest.mark.parametrize("players", [2, 3])
def test_repeated_leduc_poker_shows_only_the_cards_of_a_showdown(players):
    position = started("repeated_leduc_poker", players=players, num_hands=40)
    state, left, endings = position.state, {*range(players)}, set()
    for turn in random_turns(position, 1):
        left -= {turn.seat} if turn.move == "Fold" else set()
        if state.seat is not None and state.legal() == ["Continue"]:
            cards = re.search(r"Cards .*: (.*)", str(state.inner))[1].split()[1:]
            shown = {state.seat, *(left if len(left) > 1 else ())}
            known = [card if seat in shown else "-10000" for seat, card in enumerate(cards)]
            for text in (state.view(state.seat), state.picture(state.seat)):
                told = re.findall(r"Cards .*: (.*)", text)
                assert told and all(line.split()[1:] == known for line in told)
            endings.add(len(left))
        elif turn.move == "Continue":
            left = {*range(players)}
    assert endings == {*range(1, players + 1)}


def test_repeated_poker_shows_boards_and_showdowns_and_no_other_card():
    hand = (
        "universal_poker(betting=nolimit,numPlayers=4,blind=1 2 0 0,stack=30 60 200 400,"
        "firstPlayer=3 1,numRanks=13,numHoleCards=2,numBoardCards=0 3)"
    )
    options = {"universal_poker_game_string": hand, "max_num_hands": 12}
    endings = set()
    for seed in range(20):
        position = started("repeated_poker", seed, 4, **options)
        state, folded = position.state, set()
        for turn in random_turns(position, seed):
            folded |= {f"Player{turn.seat}"} if "Fold" in turn.move else set()
            if state.seat is None:
                break
            *finished, now = lines_of(state.view(state.seat), "info")
            whole = json.loads(str(state.inner))
            table = json.loads(whole["current_universal_poker_json"])
            assert now == (
                f"[Hand {whole['hand_number']}][Public: {table['board_cards']}]"
                f"[Sequences: {table['betting_history']}]"
            )
            if finished and not table["betting_history"]:
                _, number, bets, cards, _, names = state.inner.acpc_hand_histories()[-1].split(":")
                holes, _, board = cards.partition("/")
                held = zip(names.split("|"), holes.split("|"), strict=True)
                left = {name[-1]: _cards(hole) for name, hole in held if name not in folded}
                said = dict(re.findall(r"\[(\w+):? (.*?)\]", finished[-1]))
                shown = dict(each.split("=") for each in said["Shown"].split())
                assert (said["Hand"], said["Sequences"]) == (number, bets)
                assert _cards(said["Public"]) == _cards(board)
                assert {seat: _cards(hole) for seat, hole in shown.items()} == (
                    left if len(left) > 1 else {}
                )
                endings.add((names.count("Player"), len(left)))
                folded = set()
    assert endings >= {(4, 1), (4, 2), (4, 3), (3, 1), (3, 2), (2, 1), (2, 2)}


def _cards(text):
    return {*re.findall("..", text)}


def test_a_seats_replay_has_the_board_and_not_the_rivals_card():
    game = load_game("openspiel:universal_poker")
    for seed in range(12):
        log = random_log(game.name, seed)
        *_, last = walk(log, game)
        table = json.loads(last.state.inner.to_json())
        page = zlib.decompress(b64decode(pack_frames(log, game, "log", 0)[0])).decode()
        for shown in (page, "".join(screens(log, game, "log", 0))):
            assert f"[Public: {table['board_cards']}]" in shown
            assert table["player_hands"][0] in shown and table["player_hands"][1] not in shown


def test_a_picture_adds_what_was_seen_where_there_is_no_information_state():
    position = started("dark_chess")
    position.play(position.state.legal()[0])
    seat = 1 - position.state.seat
    after_own_move = position.state.inner.observation_string(seat)
    position.play(position.state.legal()[0])
    assert position.state.picture(seat).splitlines() == [
        position.state.inner.observation_string(seat),
        "",
        "Seen since the seat's last move:",
        after_own_move,
    ]


def test_a_whole_turn():
    position = started("kuhn_poker", players=3)
    card = position.state.inner.history()[0]
    for move in ("Pass", "Bet", "Bet"):
        position.play(move)
    assert Transcript(position).turn(0) == (
        f"seen 1 {card}121\nobs {card}122\ninfo {card}pbb\nlegal Pass Bet\ngo 1000 2000\n"
    )


def test_logs_from_before_seen_and_info_still_verify():
    """The samples were made by an earlier release. Never regenerate them."""
    logs = sorted(SAMPLES.iterdir())
    assert [log.name for log in logs] == ["go_fish.yaml", "universal_poker.yaml"]
    run("verify", *map(str, logs))
