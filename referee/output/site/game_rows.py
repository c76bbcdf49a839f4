"""Works out what each row of a list of games says. templates/games.html lays the rows out."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from referee.contest.formats.match import Match
from referee.engine.endings import ending_in_words
from referee.games import Game
from referee.games.scoring import score_game
from referee.runs.result import PlayedGame


class Outcome(NamedTuple):
    """How one game went for one bot."""

    score: float
    departure: str | None  # the kind of its forfeit, or `resign`
    is_forfeit: bool
    is_first: bool  # alone or shared
    is_struck: bool  # a disqualification keeps the game from counting for this bot


class GameRow(NamedTuple):
    """One game of a list."""

    game: PlayedGame
    deal: str | int  # its name in a pool of deals, or else the number of its set
    continues_set: bool  # the row above is a game of the same set
    outcomes: list[Outcome | None]  # by column, with None for a bot that did not play
    ending: str


def game_rows(
    rules: Game,
    players: Sequence[str],
    games: Sequence[PlayedGame],
    struck: Container[str] = (),
    rescored: Match | None = None,
) -> Iterator[GameRow]:
    """Yield a row for each game, with a column for each of `players`.

    After a disqualification, `struck` holds the bots for which the games do not count, and
    `rescored` is the match as scored among the others.
    """
    place_above = None
    for game in games:
        row = game.row
        departures = row.departures
        earned = score_game(row.ranks, departures)
        ending = ending_in_words(rules, row.reason, row.players, departures)
        if len(earned) == 2 and earned[0].result == "draw":
            ending += ", drawn"
        scored = row.players
        if struck and rescored:
            result = rescored.results[game.number]
            scored, earned = result.players, score_game(result.ranks, result.forfeited)
        firsts = [name for name, own in zip(scored, earned, strict=True) if own.result != "loss"]
        outcomes = {
            name: Outcome(score, departure, bool(forfeit), name in firsts, name in struck)
            for name, score, departure, forfeit in zip(
                row.players, row.scores, departures, row.forfeits, strict=True
            )
        }
        deal = game.deal_name or row.place["set"]
        columns = [outcomes.get(name) for name in players]
        yield GameRow(game, deal, row.place == place_above, columns, ending)
        place_above = row.place
