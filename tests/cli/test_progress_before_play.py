"""Work that grows with the input tells of its progress, even where no game is being played."""

from pathlib import Path

from authoring import FIVES, write
from support import run

import referee
from referee.checks.game import suite
from referee.contest.run import ContestRequest, run_contest
from referee.engine.game_process import find_game
from referee.output.site.replay_page import replay_page
from referee.runs.options import Observer, RunOptions


class Listener(Observer):
    def __init__(self):
        self.found, self.tried = [], []

    def finding(self, done, total):
        self.found.append((done, total))

    def trying(self, done, total):
        self.tried.append((done, total))


def test_entries_are_counted_as_they_are_read_and_tried():
    run("new", "python", "starter", "--game", "dominoes")
    for name in "ab":
        write(f"entries/{name}.py", Path("starter/bot.py").read_text() + f"# {name}")
    write("entries/.weights", "")  # a loose file, so each entry needs a test game
    write("cup.yaml", "game: dominoes\nsandbox: false\nbots: entries/*\nstages: {format: swiss}")
    listener = Listener()
    run_contest(ContestRequest(Path("cup.yaml")), RunOptions(out=Path("cup")), listener)
    assert (listener.found, listener.tried) == ([(0, 2), (1, 2)], [(1, 2), (2, 2)])


def test_a_replay_page_counts_the_turns_that_it_has_drawn():
    log, heard = referee.play("dominoes", ["random", "random"]), []
    game = find_game("dominoes")
    replay_page(log, game, "game.yaml", source=b"", progress=lambda *news: heard.append(news))
    assert heard == [(done, len(log.turns)) for done in range(len(log.turns) + 1)]


def test_the_check_of_a_game_counts_each_steps_games():
    heard = []
    suite.check_game(FIVES, 3, "check", {}, "1m", progress=lambda *news: heard.append(news))
    assert [done for step, done in heard if step == "ends"] == [0, 1, 2]


def test_the_check_of_a_game_finds_the_same_on_any_number_of_cores(monkeypatch):
    faults = "\nFivesState.picture = lambda self, seat: print('drawing') or 5\n"
    write("game.py", Path(FIVES).read_text() + faults)
    reports = []
    for cores in (1, 3):
        monkeypatch.setattr(suite, "games_at_once", lambda *_, cores=cores: cores)
        reports.append(suite.check_game("game.py", 3, "check", {}, "1m").to_json())
    assert reports[0] == reports[1]
    failed = [step["name"] for step in reports[0]["steps"] if step["status"] == "fail"]
    assert failed == ["pictures", "quiet"]
