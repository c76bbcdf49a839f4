"""How much of a log a seat may fill, where a bot and not the rules decides how long a move is."""

from referee.base.yaml_writer import LARGEST_FILE, flow
from referee.engine.position import Position
from referee.errors import BotFault

# Half a line of the wire, so that an event can repeat it to the other bots.
LONGEST_MOVE = 32 << 10
# The rest of a log is for the deal, and for the keys and times of the longest game.
ALL_MOVES = LARGEST_FILE // 2


class MoveAllowance:
    """Plays moves until their seat has used its equal share of the log."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._share = ALL_MOVES // len(position.sides)
        self._used = dict.fromkeys(range(len(position.sides)), 0)

    def play(self, move: str) -> str:
        seat, size = self._position.state.seat or 0, _logged_size(move)
        if size > LONGEST_MOVE:
            raise BotFault("flood", f"sent a move of more than {LONGEST_MOVE >> 10} KiB")
        if self._used[seat] + size > self._share:
            raise BotFault("flood", f"sent more than {self._share >> 10:,} KiB of moves in a game")
        made = self._position.play(move)
        self._used[seat] += size if made == move else _logged_size(made)
        return made


def _logged_size(move: str) -> int:
    return len(flow(move).encode()) - len('""')
