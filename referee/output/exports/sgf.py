"""Exports Go in SGF, version 4. Several games make a collection."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from referee.base.text import printable
from referee.engine.adjudication import ENDINGS
from referee.games.go import GoState
from referee.games.go.grid import COLUMNS
from referee.games.go.rules import COLOURS, DEAD, PASS
from referee.games.scores import in_decimals, round_score
from referee.output.exports.logged_game import Duel, LoggedGame, read_duel

BEGINNING = r"\(;FF\[4\]GM\[1\]CA\[UTF-8\]SZ\[\d+\]KM\[.*?\]RU\[Chinese\]PB\[.*\]GN\["
_LETTERS = "BW"
_MARGINS = {None: "R", "timeout": "T"}


def export(games: Iterable[LoggedGame]) -> Iterator[str]:
    """Yield the game tree of each game."""
    for game in games:
        duel = read_duel(game, GoState, "go", "SGF")
        state = duel.state
        root = _properties(
            FF="4",
            GM="1",
            CA="UTF-8",
            SZ=str(state.grid.size),
            KM=in_decimals(round_score(state.komi)),
            RU="Chinese",
            PB=game.log.names[0],
            PW=game.log.names[1],
            RE=_result(duel),
            DT=game.log.date,
            EV=duel.event,
            RO=duel.round,
            GN=game.name,
            GC=duel.departures_in_words(COLOURS) or ENDINGS.get(state.reason),
        )
        turns = [turn for turn in duel.moves if not (turn.move or "").startswith(DEAD)]
        nodes = [
            f";{_LETTERS[turn.seat]}[{_point(move, state.grid.size)}]{_properties(C=turn.note)}\n"
            for move, turn in zip(state.moves, turns, strict=True)
        ]
        if state.removed:
            nodes[-1] = f"{nodes[-1][:-1]}{_territory(state)}\n"
        yield f"(;{root}\n{''.join(nodes)})\n"


def _result(duel: Duel[GoState]) -> str:
    if duel.winner is None:
        return "Void" if duel.departures else "0"
    if duel.departures:
        return f"{_LETTERS[duel.winner]}+{_MARGINS.get(duel.departures[0].forfeit, 'F')}"
    if duel.is_adjudicated:
        return f"{_LETTERS[duel.winner]}+R"
    black, white = duel.state.scores()
    return f"{_LETTERS[duel.winner]}+{in_decimals(round_score(abs(black - white)))}"


def _territory(state: GoState) -> str:
    """Return each colour's territory, by which a viewer knows the stones in it to be dead."""
    text = ""
    for letter, area, stones in zip(_LETTERS, state.areas(), state.stones, strict=True):
        if names := state.grid.names(area & ~stones):
            text += f"T{letter}" + "".join(f"[{_point(name, state.grid.size)}]" for name in names)
    return text


def _point(move: str, size: int) -> str:
    """Convert a move to SGF's letters, which count rows from the top and do not skip column I."""
    if move == PASS:
        return ""
    return ascii_lowercase[COLUMNS.index(move[0])] + ascii_lowercase[size - int(move[1:])]


def _properties(**values: str | None) -> str:
    return "".join(f"{name}[{_escape(text)}]" for name, text in values.items() if text)


def _escape(text: str) -> str:
    return printable(text).replace("\\", "\\\\").replace("]", "\\]")
