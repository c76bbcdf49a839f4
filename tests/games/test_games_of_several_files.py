"""A Python game that has modules beside it, keeps a helper process, or opens files."""

from pathlib import Path

import pytest
from support import leftovers, need_sandbox, run

import referee
from referee.errors import InputError

GAME = """from referee.games import Game, State
{top}

class Race(Game):
    name = "race"

    def deal(self, dice, players, options):
        return {{}}

    def start(self, deal, players, options):
        return Racing(2)


class Racing(State):
    distance = 0

    def legal(self):
        return ["run"]

    def play(self, move):
        self.distance += {stride}
        self.seat = 1 - self.seat
        if self.distance >= 4:
            self.finish("finished")
        return move

    def scores(self):
        return [self.distance, 0]

    def view(self, seat):
        return f"distance {{self.distance}}"

    def picture(self, seat):
        return ""
"""
BOTS = ["a=random", "b=random"]


def race(top, stride, **modules):
    Path("game/rules").mkdir(parents=True, exist_ok=True)
    for name, text in {"race": GAME.format(top=top, stride=stride), **modules}.items():
        Path("game", name.replace("__", "/") + ".py").write_text(text)
    return "game/race.py"


def test_the_modules_beside_a_game_are_part_of_it_but_their_comments_are_not():
    modules = {"pace": "from rules.far import STRIDE", "rules__far": "STRIDE = 5"}
    game = race("import pace", "pace.STRIDE", random="raise SystemExit('a bot')", **modules)
    referee.league(game, BOTS, out="ladder", games=2)
    race("import pace  # how far", "pace.STRIDE", rules__far="# Long legs.\r\n\r\nSTRIDE = 5\r\n")
    referee.league(game, out="ladder", games=2)
    race("import pace", "pace.STRIDE", rules__far="STRIDE = 6")
    with pytest.raises(InputError, match="a file that it imports"):
        referee.league(game, out="ladder", games=2)
    logs = map(referee.load_log, Path("ladder/games").rglob("*.yaml"))
    assert [log.result.scores for log in logs] == [[5, 0]] * 4


def test_a_cluster_is_sent_the_modules_too():
    game = race("import pace", "pace.STRIDE", pace="STRIDE = 7")
    run("match", game, *BOTS, "--games=2", "--out=run", "--cluster=local", "--jobs=1")
    assert referee.load_log("run/games/000002.yaml").result.scores == [7, 0]


@pytest.mark.parametrize("how", ["", "start_new_session=True", "env={}"])
def test_a_games_helper_lives_as_long_as_the_run(how):
    top = f"""import subprocess
helper = subprocess.Popen(["/bin/cat"], stdin=-1, stdout=-1, bufsize=0, {how})"""
    game = race(top, "helper.stdin.write(b'2') * int(helper.stdout.read(1))")
    run("match", game, *BOTS, "--games=4", "--fresh", "--jobs=1", "--out=run")
    assert referee.load_log("run/games/000004.yaml").result.scores == [4, 0]
    assert not leftovers()


@pytest.mark.parametrize("sandbox", [False, True])
def test_a_games_relative_path_leads_from_the_users_folder(sandbox):
    if sandbox:
        need_sandbox()
    Path("stride.txt").write_text("9")
    game = race("", "int(open('stride.txt').read())")
    assert referee.play(game, BOTS, sandbox=sandbox).result.scores == [9, 0]
