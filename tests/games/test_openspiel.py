import os
import random
import sys
from pathlib import Path

import pyspiel
import pytest
from playing import position_for
from support import run, run_json

import referee
from referee.engine.game_process import find_game
from referee.engine.position import Position
from referee.engine.replay import walk
from referee.engine.transcript import Transcript
from referee.errors import GameFault, InputError
from referee.games import Dice
from referee.games.catalog import load_game
from referee.games.openspiel.state import name_actions
from referee.games.options import settle_options
from referee.games.sides import table_sizes
from referee.output.terminal.game import screens
from referee.testing import check_game


def started(name, seed=0, players=2, **given):
    game = load_game(f"openspiel:{name}")
    options = settle_options(game.options, given)
    return Position(game, game.deal(Dice(str(seed)), players, options), players, options)


@pytest.mark.parametrize(
    ("name", "options"),
    [("kuhn_poker", {}), ("goofspiel", {"num_cards": 4}), ("python_tic_tac_toe", {})],
)
def test_a_sample_passes_check_game(name, options):
    check_game(f"openspiel:{name}", games=2, options=options)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("leduc_poker", 3, {}),
        ("liars_dice", 2, {}),
        ("hanabi", 2, {}),
        ("phantom_ttt", 2, {}),
        ("hearts", 4, {}),
        ("goofspiel", 3, {"imp_info": True}),
        ("laser_tag", 2, {"fully_obs": False, "horizon": 9}),
    ],
)
def test_obs_is_what_openspiel_lets_a_seat_observe_now(name, players, options):
    position, dice, secrets = started(name, 1, players, **options), random.Random(1), 0
    state = position.state
    has_observations = state.inner.get_game().get_type().provides_observation_string
    observe = "observation_string" if has_observations else "information_state_string"
    while state.seat is not None:
        position.play(dice.choice(state.legal()))
        for seat in range(players):
            observed = getattr(state.inner, observe)(seat).split()
            lines = [line.split() for line in state.view(seat).splitlines()]
            assert [word for key, *words in lines if key == "obs" for word in words] == observed
            assert state.picture(seat).split()[: len(observed)] == observed
            secrets += state.picture(None).split() != observed
    assert secrets and bool(state.events) == (name == "hanabi")


def test_the_others_card_changes_nothing_that_a_seat_is_sent():
    sent_by_card = {}
    for seed in range(40):
        position = started("kuhn_poker", seed)
        own, other = position.state.inner.history()
        sent = Transcript(position)
        text = sent.starts[0] + sent.turn(0)
        position.play("Pass")
        position.play("Bet")
        text += sent.turn(0) + position.state.picture(0)
        sent_by_card.setdefault(own, {})[other] = text
    assert [len(texts) for texts in sent_by_card.values()] == [2, 2, 2]
    assert all(len({*texts.values()}) == 1 for texts in sent_by_card.values())


def test_a_replay_from_a_seat_hides_the_others_moves():
    log = referee.play("openspiel:phantom_ttt", ["random"] * 2, seed="1", clock=False)
    theirs = [turn.move for turn in log.turns if turn.seat == 1]
    whole, seen = ("".join(screens(log, find_game(log.game), "log", seat)) for seat in (None, 0))
    assert theirs and all(move in whole and move not in seen for move in theirs)
    assert not any(
        step.announces(step.turn) for step in walk(log, find_game(log.game)) if step.turn
    )


def test_public_moves_are_events():
    position = started("backgammon")
    seat, move = position.state.seat, position.state.legal()[0]
    position.play(move)
    assert "_-_" in move and position.state.events == [(seat, f"play {move}", "")]


def test_chance_follows_its_probabilities_and_the_deal():
    state = started("pig").state
    draws = [state._pick_outcome([(0, 0.1), (1, 0.0), (2, 0.9)]) for _ in range(2000)]
    assert 150 < draws.count(0) < 250 and 1 not in draws
    one, same, other = (started("hearts", seed, 4).state.picture(None) for seed in (1, 1, 2))
    assert one == same != other


def test_actions_that_would_collide_go_by_number():
    texts = ["a b", "a_b", "1", "", " c\td ", "\x1b[31me\x1b[0m"]
    assert name_actions([1, 2, 3, 4, 5, 6], texts) == {
        **{str(number): number for number in (1, 2, 3, 4)},
        "c_d": 5,
        "e": 6,
    }


def test_options_are_parameters():
    assert len(started("hex", board_size=3).state.legal()) == 9
    fen = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
    position = started("dark_chess", fen=fen)
    assert position.options["fen"] == fen.replace(" ", "%20")
    assert len(position.state.legal()) == 5
    assert len(started("misere", inner_game="nim(pile_sizes=1;2)").state.legal()) == 3


def test_tables_that_openspiel_refuses_are_ruled_out_quietly(capfd):
    game = find_game("openspiel:chinese_checkers")
    assert table_sizes(game, settle_options(game.options, {})) == [2, 3, 4, 6]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "options", "why"),
    [
        ("catch", {}, "for one player"),
        ("mfg_garnet", {}, "mean field"),
        ("negotiation", {}, "sampled inside"),
        ("misere", {"inner_game": "negotiation"}, "sampled inside"),
        ("misere", {}, "name it in the option inner_game"),
        ("chat_game", {}, "do not repeat"),
        ("efg_game", {}, "reads a file"),
        ("misere", {"inner_game": "efg_game(filename=a)"}, "reads a file"),
        ("tictactoe2", {}, "did you mean openspiel:tic_tac_toe"),
        ("go(komi=1)", {}, "--option"),
        ("goofspiel", {"points_order": "odd"}, "OpenSpiel says"),
        ("hearts", {}, "for 4 players"),
    ],
)
def test_a_refusal_gives_its_reason(name, options, why):
    with pytest.raises(InputError, match=why):
        referee.play(f"openspiel:{name}", ["random"] * 2, options=options)


def test_its_errors_are_the_games_fault():
    position = position_for("openspiel:tic_tac_toe", {})
    with pytest.raises(GameFault, match="openspiel:tic_tac_toe raised"):
        position.state.view(7)


def test_the_others_play_on_after_a_forfeit():
    position = position_for("openspiel:kuhn_poker", {"seed": "1"}, 3)
    position.forfeit_turn("crash")
    position.play("Bet")
    position.play("Pass")
    assert tuple(position.result()) == ([3, 1, 2], [-1, 2, -1], "finished")


def test_verify_names_another_version():
    referee.match("openspiel:nim", ["random", "random"], games=2, out="run", clock=False)
    text = min(Path("run/games").iterdir()).read_text()
    assert f'openspiel: "{pyspiel.__version__}"' in text
    Path("old.yaml").write_text(text := text.replace(pyspiel.__version__, "1.6.0", 1))
    assert "pip install open_spiel==1.6.0" in run("verify", "run", "old.yaml").stderr
    Path("old.yaml").write_text(text.replace("take:", "took:"))
    done = run("verify", "old.yaml", expect=1)
    assert "may be sound, since it was played with OpenSpiel '1.6.0'" in done.stdout + done.stderr


def test_the_list_has_every_game_or_why_not():
    listed = run_json("games", "openspiel")
    names = {game["name"] for game in listed["games"]}
    assert len(names) > 96 and "openspiel:tarok" in listed["refused"]
    assert names | {*listed["refused"]} >= {f"openspiel:{n}" for n in pyspiel.registered_names()}


def test_without_the_extra_the_error_says_how_to_install_it():
    Path("pyspiel.py").write_text("raise ModuleNotFoundError('no pyspiel')")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([os.getcwd(), *sys.path])}
    done = run("play", "openspiel:nim", "random", "random", env=env, expect=2)
    assert 'pip install ".[openspiel]"' in done.stderr
