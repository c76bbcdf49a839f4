"""A tuning's run.yaml."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.base.yaml_node import Node
from referee.errors import InputError
from referee.runs.matches.field import read_field
from referee.runs.matches.record import RivalsRecord
from referee.runs.record import shared_fields
from referee.runs.settings import read_run
from referee.runs.tuning.parameter import Parameter, read_parameters

MOST_GAMES = 10_000_000  # a round's trials are all drawn at once
# The one bot's names: in the confirming match, and in the search.
TUNED, START = CONFIRMING = ("tuned", "start")
SEARCHING = ("trial-a", "trial-b")
OWN_NAMES = (*CONFIRMING, *SEARCHING)


@dataclass(frozen=True, kw_only=True)
class TuningRecord(RivalsRecord):
    bot: str  # its name outside this run
    parameters: tuple[Parameter, ...]
    games: int  # of the search
    confirm_games: int

    @property
    def extent(self) -> object:
        return self.confirm_games

    def own_json(self) -> dict[str, Any]:
        return {
            "bot": self.bot,
            "parameters": {parameter.key: parameter.spelled() for parameter in self.parameters},
            "games": self.games,
            "confirm_games": self.confirm_games,
            "fresh": self.fresh,
            **super().own_json(),
        }


def read_record(out: Path) -> TuningRecord:
    keys = ("bot", "parameters", "games", "confirm_games", "fresh")
    settings, found = read_run(out, "tuning", keys, ("field",))
    shared = shared_fields(settings, found)
    names = [entrant.name for entrant in shared["entrants"] if not entrant.left_out]
    if tuple(names[: len(OWN_NAMES)]) != OWN_NAMES:
        raise found["entries"].expected(f"the entries {', '.join(OWN_NAMES)} first")
    if (games := found["games"].integer(1)) > 2 * MOST_GAMES:
        raise found["games"].expected(f"at most {MOST_GAMES:,}")
    return TuningRecord(
        **shared,
        bot=found["bot"].text(),
        parameters=_parameters(found["parameters"]),
        games=games,
        confirm_games=found["confirm_games"].integer(1),
        fresh=found["fresh"].flag(),
        field=read_field(found, names[len(OWN_NAMES) :]),
    )


def _parameters(node: Node) -> tuple[Parameter, ...]:
    written = {key: value.text() for key, value in node.pairs().items()}
    try:
        return read_parameters(written)
    except InputError as error:
        raise node.error(str(error)) from None
