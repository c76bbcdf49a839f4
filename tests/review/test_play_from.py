"""`referee play --from`: bots or a person play on from a turn of a log."""

from pathlib import Path

import pytest
from playing import random_log
from support import bot, run

import referee
from referee.checks.rerun import seat_input
from referee.engine.game_process import find_game
from referee.engine.logs.write import log_text
from referee.engine.replay import judge, walk
from referee.engine.transcript import LoggedPrompts


def earlier(*arguments, **keywords):
    log = random_log(*arguments, **keywords)
    Path("earlier.yaml").write_text(log_text(log))
    return log


def decisions(turns):
    return [(turn.seat, turn.move, turn.forfeit, turn.at) for turn in turns]


@pytest.mark.parametrize(
    ("game", "players", "turn", "keywords"),
    [
        ("dominoes", 2, 1, {}),
        ("lightcycles", 3, 2, {}),
        ("dendoku", 5, 40, {"forfeit_chance": 0.03, "unstarted": [1], "rack_size": 3}),
    ],
)
def test_the_turns_before_are_the_log_s_and_the_new_log_is_sound(game, players, turn, keywords):
    log = earlier(game, 3, players, **keywords)
    referee.play(game, ["random"] * players, from_log="earlier.yaml", turn=turn, log="new.yaml")
    new = referee.load_log("new.yaml")
    judge(new, find_game(game))
    assert decisions(new.turns[: turn - 1]) == decisions(log.turns[: turn - 1])
    assert (new.deal, new.options, new.from_turn) == (log.deal, log.options, turn)
    assert [each.us is not None for each in new.turns] == [
        number >= turn for number in range(1, len(new.turns) + 1)
    ]
    assert not new.unknown_keys


def test_the_bot_hears_every_event_and_later_commands_know_what_it_was_sent():
    log = earlier("dominoes", 3)
    words = ["dominoes", "A=blocker", "B=random", "--from", "earlier.yaml", "--turn", 7]
    said = run("play", *words, "--log", "new.yaml", "--increment", "1s", "--debug").stderr
    sent = "".join(line[4:] + "\n" for line in said.splitlines() if line.startswith("A > "))
    assert all(f"event {turn.seat} play {turn.move}" in sent for turn in log.turns[:6])
    new, game = referee.load_log("new.yaml"), find_game("dominoes")
    assert seat_input(new, game, 0) == sent
    shown = ""
    for step in walk(new, game):
        if step.number == 0:
            prompts = LoggedPrompts(new, step, [0])
        shown += "".join(text for _, text in prompts.after(step))
    assert shown == sent[: sent.index("\n", sent.rindex("\ngo ") + 1) + 1]
    assert not referee.rerun("new.yaml", "blocker", played_as="A").different
    own_turns = sum(turn.seat == 0 for turn in new.turns[6:])
    assert referee.review("new.yaml", playouts=16).bots["A"].moves <= own_turns


def test_a_bot_that_fails_to_start_forfeits_after_the_opening():
    log = earlier("dendoku", 1, 3)
    bots = [bot("exits_at_once"), "random", "random"]
    new = referee.play("dendoku", bots, from_log="earlier.yaml", turn=10)
    judge(new, find_game("dendoku"))
    assert decisions(new.turns[:9]) == decisions(log.turns[:9])
    assert [turn.forfeit for turn in new.turns[9:] if turn.seat == 0] == ["crash"]


def test_a_person_plays_on():
    log = earlier("dominoes", 3)
    words = ["dominoes", "human", "human", "--from", "earlier.yaml", "--turn", 9]
    done = run("play", *words, "--log", "new.yaml", input="#1\n" * 30)
    assert f"plays {log.turns[7].move}" in done.stdout.partition("your move")[0]
    run("verify", "new.yaml")


@pytest.mark.parametrize(
    ("game", "bots", "keywords", "words"),
    [
        ("dendoku", 2, {"turn": None}, "go together"),
        ("dendoku", 2, {"turn": 0}, "there is no turn 0"),
        ("dendoku", 2, {"turn": 999}, "there is no turn 999"),
        ("dendoku", 3, {}, "a game for 2 bots"),
        ("dominoes", 2, {}, "is a game of 'dendoku'"),
        ("dendoku", 2, {"options": {"penalty": 1}}, "leave out --option"),
        ("dendoku", 2, {"deal": "earlier.yaml"}, "leave out --deal"),
        ("dendoku", 2, {"log": "earlier.yaml"}, "would replace earlier.yaml"),
    ],
)
def test_what_does_not_fit_the_log_is_refused(game, bots, keywords, words):
    earlier("dendoku")
    with pytest.raises(referee.InputError, match=words):
        referee.play(game, ["random"] * bots, **{"from_log": "earlier.yaml", "turn": 5} | keywords)
