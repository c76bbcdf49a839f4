"""A tuning's run.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from referee.base.yaml_node import Node
from referee.errors import InputError
from referee.runs.keys import Earlier, Key
from referee.runs.matches.record import RivalsRecord
from referee.runs.tuning.parameter import Parameter, read_parameters

MOST_GAMES = 10_000_000  # a round's trials are all drawn at once
# The one bot's names: in the confirming match, and in the search.
TUNED, START = CONFIRMING = ("tuned", "start")
SEARCHING = ("trial-a", "trial-b")
OWN_NAMES = (*CONFIRMING, *SEARCHING)


def _read_parameters(node: Node, _: Earlier) -> tuple[Parameter, ...]:
    written = {key: value.text() for key, value in node.pairs().items()}
    try:
        return read_parameters(written)
    except InputError as error:
        raise node.error(str(error)) from None


_PARAMETERS = Key(
    read=_read_parameters,
    write=lambda record: {each.key: each.to_text() for each in record.parameters},
)


@dataclass(frozen=True, kw_only=True)
class TuningRecord(RivalsRecord):
    """The record of a tuning. Its first entrants are copies of the one bot, under `OWN_NAMES`."""

    kind = "tuning"

    bot: str  # its name outside this run
    parameters: Annotated[tuple[Parameter, ...], _PARAMETERS]
    games: Annotated[int, Key(least=1)]  # of the search
    confirm_games: Annotated[int, Key(least=1)]

    def check(self, found: Mapping[str, Node]) -> None:
        super().check(found)
        if tuple(self.playing[: len(OWN_NAMES)]) != OWN_NAMES:
            raise found["entries"].expected(f"the entries {', '.join(OWN_NAMES)} first")
        if self.games > 2 * MOST_GAMES:
            raise found["games"].expected(f"at most {MOST_GAMES:,}")
        self._check_field(found, len(OWN_NAMES))
