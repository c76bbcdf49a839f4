"""`referee review`: what it finds, what it must not use, and what it refuses."""

import json
import signal
from dataclasses import replace
from pathlib import Path

import pytest
from pages import commands, run_example
from playing import FIVES, FORTS, position_for, random_log
from support import ROOT, leftovers, run, run_json, start, wait_for

import referee
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.logs.write import log_text

COINS = """
from copy import deepcopy
from referee.games import Game, State

class Coins(Game):
    name = "coins"
    def deal(self, dice, players, options):
        return {"coins": dice.below(16)}
    def start(self, deal, players, options):
        state = Guesses(2)
        state.coins, state.wins, state.left = deal["coins"], [0, 0], 40
        return state

class Guesses(State):
    def legal(self):
        return ["0", "1", "2", "3"]
    def play(self, move):
        self.wins[self.seat] += self.coins >> int(move) & 1
        self.left -= 1
        self.skip() if self.left else self.finish("done")
        return move
    def redeal_unseen(self, dice):
        twin = deepcopy(self)
        twin.coins, twin.wins = dice.below(16), [0, 0]
        return twin
    def forecast_points(self, turns):
        return [(1 + self.wins[seat] - self.wins[1 - seat]) / 2 for seat in (0, 1)]
    def scores(self):
        return self.wins
    def view(self, seat):
        return f"left {self.left}"
    picture = view
"""


def save(log, name="game.yaml"):
    Path(name).write_text(log_text(log))
    return name


def scripted(game, deal, *moves):
    position = position_for(game, deal)
    turns = [Turn(position.state.seat, position.play(move)) for move in moves]
    return Log(game, [Player("a"), Player("b")], deal, turns, position.result())


def test_the_guide_works_as_written():
    for command, output in commands(ROOT / "docs/review.md"):
        assert run_example(command, output).returncode == 0
    assert "A mistake in seat 1: 5-5L was better" in run("replay", "game.yaml").stdout
    assert "5-5L was better" not in run("replay", "game.yaml", "--seat", 0).stdout


def test_a_mate_in_one_that_was_allowed_and_then_missed():
    deal = referee.start("chess")._position.deal
    save(scripted("chess", deal, "f2f3", "e7e5", "g2g4", "a7a6", "resign"))
    found = run_json("review", "game.yaml")
    allowed, missed = found["moves"]
    assert (allowed["turn"], allowed["seat"], allowed["move"]) == (3, 0, "g2g4")
    assert missed | {"cost95": 0} == {
        "log": "game.yaml",
        "turn": 4,
        "seat": 1,
        "bot": "b",
        "move": "a7a6",
        "better": "d8h4",
        "cost": 0.5,
        "cost95": 0,
    }
    assert found["bots"]["b"]["cost"] == 0.5
    assert 0 < found["bots"]["b"]["cost95"] < 0.05


def test_a_game_of_go_whose_engines_named_the_dead_stones():
    options, moves = {"board_size": 3, "komi": 0.5}, ["B2", "pass ask", "pass ask", "dead", "dead"]
    table = referee.start("go", options=options)
    turns = [Turn(table.seat, table.play(move)) for move in moves]
    log = Log("go", [Player("a"), Player("b")], {}, turns, table.result, options=options)
    found = referee.review(save(log), playouts=16)
    assert [found.bots[name].moves for name in "ab"] == [2, 1]


def test_a_crash_into_a_wall_is_found_without_knowing_the_rival_s_move():
    deal = {"rows": ["#####", "0...1", "....."]}
    reviews = [
        referee.review(save(scripted("lightcycles", deal, rival, "N")), played_as="b", playouts=32)
        for rival in "ES"
    ]
    assert [(move.turn, move.move) for move in reviews[0].moves] == [(2, "N")]
    assert reviews[0] == reviews[1]


def test_a_seat_s_review_is_the_same_whatever_the_hidden_tiles_were():
    log = random_log("dominoes", seed=4)
    moves = [turn.move for turn in log.turns[:4]]
    hands, boneyard = [list(hand) for hand in log.deal["hands"]], list(log.deal["boneyard"])
    shown = {log.deal["opening"], *(move[:3] for move in moves)}
    place = next(at for at, tile in enumerate(hands[1]) if tile not in shown)
    hands[1][place], boneyard[-1] = boneyard[-1], hands[1][place]
    reviews = [
        referee.review(save(scripted("dominoes", deal, *moves, "resign")), playouts=32).bots
        for deal in (log.deal, log.deal | {"hands": hands, "boneyard": boneyard})
    ]
    assert reviews[0]["a"].cost95 > 0
    assert reviews[0]["a"] == reviews[1]["a"]
    assert reviews[0]["b"] != reviews[1]["b"]


def test_noise_is_not_called_a_mistake():
    Path("coins.py").write_text(COINS)
    found = referee.review(save(random_log("coins.py")), game="coins.py", playouts=16)
    assert found.moves == []
    for bot in found.bots.values():
        assert bot.moves == 20
        assert 0 < abs(bot.cost) < bot.cost95


def test_a_run_is_reviewed_alike_on_any_cores_and_still_verifies_and_resumes():
    asked = {"game": "dominoes", "bots": ["guesser", "random"], "out": "duel"}
    referee.match(**asked, games=12, seed=1)
    one, two = (referee.review("duel", jobs=jobs, playouts=32) for jobs in (1, 2))
    assert one == two
    assert one.bots["random"].games == 12
    assert one.moves == sorted(one.moves, key=lambda move: -move.cost)
    saved = Path("duel/reviews", one.moves[0].log.with_suffix(".json").name)
    assert saved.stat().st_mode & 0o077 == 0
    marks = saved.read_text()
    other = ({*one.bots} - {one.moves[0].bot}).pop()
    assert list(referee.review("duel", played_as=other, playouts=32).bots) == [other]
    assert saved.read_text() == marks
    assert referee.review("duel", games=2, playouts=16).games == 2
    referee.match(**asked, games=14)
    run("verify", "duel")


def test_repeats_of_a_game_do_not_narrow_the_interval_and_forfeits_are_counted():
    log = random_log("dominoes", seed=2, forfeit_chance=0.05)
    assert log.turns[-1].forfeit and len(log.turns) > 6
    Path("logs").mkdir()
    for copy in range(6):
        save(log, f"logs/{copy}.yaml")
    name = log.names[log.turns[-1].seat]
    one, six = (referee.review(path, playouts=16).bots[name] for path in ("logs/0.yaml", "logs"))
    assert (six.games, six.forfeits, six.cost95) == (6, 6, one.cost95)


def test_a_file_of_the_review_s_name_is_kept_and_a_stale_review_is_not_shown():
    referee.play("dominoes", ["heavy", "random"], seed=7, log="game.yaml")
    Path("game.review.json").write_text("mine")
    done = run("review", "game.yaml", "--playouts", 16)
    assert "replays will not show these mistakes" in done.stderr
    assert Path("game.review.json").read_text() == "mine"
    Path("game.review.json").unlink()
    referee.review("game.yaml", playouts=16)
    assert json.loads(Path("game.review.json").read_text())["mistakes"]
    referee.play("dominoes", ["heavy", "random"], seed=8, log="game.yaml")
    assert "mistake" not in run("replay", "game.yaml").stdout


OPEN_FIVES = FIVES.read_text().replace("public_scores = True", "hidden_information = False")
UNCOPYABLE = COINS.replace(
    "        return state", "        state.x = (_ for _ in ()); return state"
)


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        (FIVES.read_text(), referee.InputError, "cannot deal that again"),
        (FORTS.read_text(), referee.InputError, "does not list all its legal moves"),
        (OPEN_FIVES, referee.InputError, "turn 1 of game.yaml keeps a secret"),
        (UNCOPYABLE, referee.RunError, "cannot pickle 'generator'"),
    ],
    ids=["hidden", "unlisted", "wrongly open", "uncopyable"],
)
def test_a_game_that_cannot_be_judged_is_refused(source, error, words):
    Path("rules.py").write_text(source)
    with pytest.raises(error, match=words):
        referee.review(save(random_log("rules.py")), game="rules.py")


def test_bad_input_is_refused():
    log = random_log("dominoes")
    save(log)
    Path("empty").mkdir()
    for path, keywords, words in [
        ("game.yaml", {"played_as": "bot9"}, "no 'bot9' played in game.yaml.*bot"),
        ("game.yaml", {"playouts": 1}, "--playouts must be"),
        ("game.yaml", {"games": 0}, "--games must be"),
        ("empty", {}, "there is no log in empty"),
    ]:
        with pytest.raises(referee.InputError, match=words):
            referee.review(path, **keywords)
    with pytest.raises(referee.RefereeError, match="turn 4: the log stops"):
        referee.review(save(replace(log, turns=log.turns[:3])))


def test_openspiel_s_open_games_are_reviewed_and_its_secret_ones_are_not():
    moves = ["x(0,0)", "o(1,0)", "x(0,1)", "o(1,1)", "x(2,2)", "o(1,2)"]
    found = referee.review(save(scripted("openspiel:tic_tac_toe", {}, *moves)), playouts=32)
    assert (found.moves[0].turn, found.moves[0].better) == (5, "x(0,2)")
    with pytest.raises(referee.InputError, match="cannot deal that again"):
        referee.review(save(random_log("openspiel:kuhn_poker")))


def test_ctrl_c_shows_the_games_that_are_done():
    Path("logs").mkdir()
    for seed in range(200):
        save(random_log("dominoes", seed), f"logs/{seed}.yaml")
    with start("review", "logs", "--json") as process:
        wait_for(lambda: list(Path("logs").glob("*.json")))
        process.send_signal(signal.SIGINT)
        printed, _ = process.communicate()
    assert 0 < json.loads(printed)["games"] < 200
    wait_for(lambda: not leftovers())
