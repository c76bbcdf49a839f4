"""What an exporter is given. Its module has a function `export(games)`, which yields text."""

from pathlib import Path
from typing import NamedTuple

from referee.engine.logs.model import Log
from referee.engine.replay import game_of, judge
from referee.games import Game


class LoggedGame(NamedTuple):
    name: str  # its log's path from the folder that is exported
    path: Path
    log: Log
    given: Game | None  # with --game
    games: dict[str, Game]  # shared by all: it keeps a game's process from one log to the next

    def judged(self) -> Game:
        """Its rules, once they have passed the log."""
        game = game_of(self.log, str(self.path), self.given)
        self.games[game.name] = game
        judge(self.log, game, str(self.path))
        return game
