"""The games that a bot is checked with, and what is measured about each of their turns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.base.text import plural
from referee.engine.dialects.interface import MOVE, Answer, Start
from referee.engine.seats import Seat, TimedAnswer
from referee.errors import BotFault
from referee.games import Deal, Dice, SimultaneousState, State
from referee.games.sides import Sides

# Something that a turn has more or less of: a kind of measure, and what it is a measure of.
Trait = tuple[str, str]
# The kinds that count something with no obvious limit.
OPEN_ENDED = ("most", "events", "late")


class Script(NamedTuple):
    """A game for a bot in `seat`. Its own moves always stand, as they would in a contest.

    The other seats follow `moves` for as long as it does, and then play at random.
    """

    sides: Sides
    seat: int
    seed: str
    deal: Deal
    moves: Sequence[str] = ()
    rival_forfeits_after: int | None = None  # so many turns; 0 is a failure to start

    @property
    def players(self) -> int:
        return len(set(self.sides))

    @property
    def rivals(self) -> list[int]:
        """The seats of the other sides, from the one after the bot's."""
        seats = [*range(self.seat, len(self.sides)), *range(self.seat)]
        return [seat for seat in seats if self.sides[seat] != self.sides[self.seat]]


class ScriptedRivals(Seat):
    """Sits in every seat of a script but the bot's."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._dice = Dice(f"rivals {script.seed}")
        self._forfeit_after = script.rival_forfeits_after
        self._following = True

    def begin(self, start: Start) -> None:
        super().begin(start)
        if self._forfeit_after == 0 and start.seat == self._script.rivals[0]:
            raise BotFault("crash", "")

    def choose(self) -> TimedAnswer:
        turns, planned = self.start.turns, self._script.moves
        is_due = self._forfeit_after and len(turns) >= self._forfeit_after
        if is_due and self.start.state.seat in self._script.rivals:
            self._forfeit_after = None
            raise BotFault("timeout", "")
        state = self.start.state
        place = len(turns) + _asked_before(state)
        self._following = (
            self._following
            and place < len(planned)
            and all(turn.move == move for turn, move in zip(turns, planned, strict=False))
        )
        if self._following:
            return Answer(MOVE, planned[place]), None
        return Answer(MOVE, self._dice.choice(state.legal())), None


def _asked_before(state: State) -> int:
    """How many have answered in this tick. Their turns are not in `Start.turns` yet."""
    if not isinstance(state, SimultaneousState):
        return 0
    return sum(seat < (state.seat or 0) for seat in {*state.movers()} - state.forfeited)


def traits_of(state: State, events_seen: int, number: int) -> dict[Trait, int]:
    """Measure what the seat to move learns at turn `number`. Higher is always more extreme."""
    assert state.seat is not None
    traits = {("late", ""): number}
    news = state.events[events_seen:]
    for _, event, _ in news:
        traits["event", event.partition(" ")[0]] = 1
    lists = [line.partition(" ")[::2] for line in state.view(state.seat).split("\n")]
    for key, items in (*lists, ("legal", state.legal_line())):
        words = items.count(" ") + 1 if items else 0
        traits["most", key] = words
        traits["fewest", key] = -words
        if items == "0":
            traits["zero", key] = 1
    traits["events", ""] = len(news)
    return traits


def most_reached(measured: Iterable[dict[Trait, int]]) -> dict[Trait, int]:
    most: dict[Trait, int] = {}
    for traits in measured:
        for trait, amount in traits.items():
            most[trait] = max(amount, most.get(trait, amount))
    return most


def described(trait: Trait, amount: int) -> str:
    kind, subject = trait
    match kind:
        case "late":
            return f"turn {amount}"
        case "events":
            return f"{plural(amount, 'event')} at once"
        case "event":
            return f"a `{subject}` event"
        case "zero":
            return f"`{subject} 0`"
        case _ if subject == "legal":
            return plural(abs(amount), "legal move")
        case _:
            return f"{plural(abs(amount), 'word')} in `{subject}`"
