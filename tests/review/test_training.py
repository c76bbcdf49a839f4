"""Stepping a game in Python, and giving it to PettingZoo."""

import copy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pages import commands, run_example, save_files
from pettingzoo.test import api_test, seed_test
from playing import FIVES, FORTS, random_log
from support import ROOT

import referee
from referee.games import IllegalMove
from referee.games.dominoes import Dominoes


def test_the_guide_works_as_written():
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    save_files(ROOT / "docs/training.md")
    for command, output in commands(ROOT / "docs/training.md"):
        assert run_example(command, output).returncode == 0


@pytest.mark.parametrize("game", ["dominoes", Dominoes, "lightcycles", FIVES])
def test_a_table_follows_a_real_game_and_its_copies_are_apart(game):
    log = referee.play(
        getattr(game, "name", game) if game is Dominoes else game, ["random"] * 2, seed=5
    )
    table = referee.start(game, seed=5)
    for number, turn in enumerate(log.turns, 1):
        before = table.seat, table.legal(), table.view(turn.seat), table.events(0), table.picture()
        twin = copy.deepcopy(table)
        for _ in range(4):
            if twin.legal():
                twin.play(twin.legal()[-1])
        with pytest.raises(IllegalMove):
            table.play("nonsense")
        for each in (table, referee.start_from(log, number, game=game))[: 2 if number < 5 else 1]:
            now = each.seat, each.legal(), each.view(turn.seat), each.events(0), each.picture()
            assert now == before
        assert table.result is table.points is None
        table.play(turn.move)
    assert table.result == log.result == referee.start_from(log, number + 1, game=game).result
    assert sum(table.points) == 1
    with pytest.raises(IllegalMove, match="over"):
        table.play(turn.move)


def test_the_end_of_an_adjudicated_game_is_its_result():
    log = referee.play("chess", ["random"] * 2, max_moves=2)
    assert referee.start_from(log, 4).result is None
    assert referee.start_from(log, 5).result == log.result


def test_a_redeal_changes_only_what_is_unseen_and_works_in_a_game_s_own_process():
    Path("mine.py").write_text(
        "from referee.games import dominoes\nclass Mine(dominoes.Dominoes): name = 'mine'"
    )
    tables = [referee.start(game, seed=1) for game in ("dominoes", "mine.py")]
    one, other = (table.redeal(9) for table in tables)
    assert one.picture() == other.picture() != tables[1].picture()
    assert other.view(other.seat) == tables[1].view(other.seat)
    with pytest.raises(referee.InputError, match="cannot deal again"):
        referee.start(FIVES).redeal()


def test_a_logged_forfeit_and_teams_count_in_the_points():
    log = random_log("dendoku", players=3, unstarted=[1])
    assert referee.start_from(log, len(log.turns) + 1).points[1] == 0
    table = referee.start("dendoku", options={"team_size": 2}, seed=1)
    while table.legal():
        table.play(table.legal()[0])
    assert table.points in ([1, 0, 1, 0], [0, 1, 0, 1])


def test_bad_input_is_refused():
    for call, words in [
        (lambda: referee.start("dominoes", 3), "for 2 players"),
        (lambda: referee.start("dominoes", deal={}), "impossible deal"),
        (lambda: referee.start("dominoes").view(2), "no seat 2"),
        (lambda: referee.start_from(random_log("dominoes"), 99), "no turn 99"),
        (lambda: referee.environment(FORTS), "does not list all"),
    ]:
        with pytest.raises(referee.InputError, match=words):
            call()


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on dicts, and on empty masks
@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("dominoes", None, None),
        ("dendoku", 2, {"team_size": 2}),
        ("lightcycles", 4, None),
        ("go", None, {"board_size": 3}),
        (FIVES, 3, None),
    ],
)
def test_pettingzoo_s_own_tests(game, players, options):
    api_test(referee.environment(game, players, options), num_cycles=100)
    seed_test(lambda: referee.environment(game, players, options), num_cycles=10)


def test_an_episode_is_the_game_that_play_deals_with_its_result():
    log = referee.play("dominoes", ["heavy", "random"], seed=7)
    env = referee.environment("dominoes")
    env.reset(seed=7)
    for turn in log.turns:
        seen, reward, _, _, info = env.last()
        assert (env.agent_selection, reward) == (f"player_{turn.seat}", 0)
        assert [env.action_names[n] for n in np.flatnonzero(seen["action_mask"])] == info["legal"]
        hand = [env.action_names[2 * n][:3] for n in np.flatnonzero(seen["observation"][:28])]
        assert f"hand {' '.join(hand)}\n" in env.table.view(turn.seat)
        assert not env.observe(f"player_{1 - turn.seat}")["action_mask"].any()
        with pytest.raises(IllegalMove):
            env.step(seen["action_mask"].argmin())
        env.step(env.action_names.index(turn.move))
    assert log.result.ranks == [1, 2]
    assert env.rewards == {"player_0": 1, "player_1": -1}


def test_too_few_actions_are_refused_and_not_cut_off():
    env = referee.environment(FIVES, options={"hand_size": 9}, actions=2)
    env.reset(seed=1)
    with pytest.raises(referee.InputError, match="more `actions`"):
        env.last()


def test_the_extra_is_named_when_it_is_missing():
    code = "import sys, referee; sys.modules['gymnasium'] = None; referee.environment('dominoes')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "InputError: environments come with the extra referee[pettingzoo]" in done.stderr
