"""Go in SGF, version 4. Several games make a collection."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from referee.base.text import printable
from referee.games.go import GoState
from referee.games.go.grid import COLUMNS
from referee.games.go.rules import COLOURS, PASS
from referee.games.scores import in_decimals, round_score
from referee.output.exports.duel import Duel, duel_in
from referee.output.exports.interface import LoggedGame

BEGINNING = r"\(;FF\[4\]GM\[1\]CA\[UTF-8\]SZ\[\d+\]KM\[.*?\]RU\[Chinese\]PB\[.*\]GN\["
_LETTERS = "BW"
_MARGINS = {None: "R", "timeout": "T"}


def export(games: Iterable[LoggedGame]) -> Iterator[str]:
    for game in games:
        duel = duel_in(game, GoState, "go", "SGF")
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
            EV=duel.event,
            RO=duel.round,
            GN=game.name,
            GC=duel.departures_in_words(COLOURS),
        )
        nodes = [
            f";{_LETTERS[turn.seat]}[{_point(move, state.grid.size)}]{_properties(C=turn.note)}\n"
            for move, turn in zip(state.moves, duel.moves, strict=True)
        ]
        yield f"(;{root}\n{''.join(nodes)})\n"


def _result(duel: Duel[GoState]) -> str:
    if duel.winner is None:
        return "Void" if duel.departures else "0"
    if duel.departures:
        return f"{_LETTERS[duel.winner]}+{_MARGINS.get(duel.departures[0].forfeit, 'F')}"
    black, white = duel.state.scores()
    return f"{_LETTERS[duel.winner]}+{in_decimals(round_score(abs(black - white)))}"


def _point(move: str, size: int) -> str:
    """SGF counts rows from the top, and has a column I."""
    if move == PASS:
        return ""
    return ascii_lowercase[COLUMNS.index(move[0])] + ascii_lowercase[size - int(move[1:])]


def _properties(**values: str | None) -> str:
    return "".join(f"{name}[{_escaped(text)}]" for name, text in values.items() if text)


def _escaped(text: str) -> str:
    return printable(text).replace("\\", "\\\\").replace("]", "\\]")
