"""The arranged games that a bot is checked with, and measures of how unusual a turn is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.base.text import plural
from referee.engine.dialects.interface import MOVE, Answer, Start
from referee.engine.logs.model import Turn
from referee.engine.seats import Seat, TimedAnswer
from referee.errors import BotFault
from referee.games import Dice, SimultaneousState, State
from referee.games.interface import Deal
from referee.games.sides import Sides

# A way in which a turn can be extreme, as (kind, subject). `measure_traits` lists the kinds.
Trait = tuple[str, str]
# The kinds of trait that have no obvious upper limit.
OPEN_ENDED = ("most", "events", "late")


class Script(NamedTuple):
    """A game arranged for the bot under check, which plays `seat`.

    The bot's own moves always stand, as they would in a contest. The other seats follow `moves` for
    as long as the bot does too, and then play at random.
    """

    sides: Sides
    seat: int
    seed: str
    deal: Deal
    moves: Sequence[str] = ()
    rival_forfeits_after: int | None = None  # a number of turns; with 0, the rival fails to start
    opening: Sequence[Turn] = ()  # turns that are made for every seat, the bot's too

    @property
    def players(self) -> int:
        """The number of sides, which is what the game calls `players`."""
        return len(set(self.sides))

    @property
    def rivals(self) -> list[int]:
        """The seats of the other sides, in order from the one after the bot's."""
        seats = [*range(self.seat, len(self.sides)), *range(self.seat)]
        return [seat for seat in seats if self.sides[seat] != self.sides[self.seat]]


class ScriptedRivals(Seat):
    """Plays every seat of a script except the bot's."""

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
        place = len(turns) + _answered_this_tick(state)
        self._following = (
            self._following
            and place < len(planned)
            and all(turn.move == move for turn, move in zip(turns, planned, strict=False))
        )
        if self._following:
            return Answer(MOVE, planned[place]), None
        return Answer(MOVE, self._dice.choice(state.legal())), None


def _answered_this_tick(state: State) -> int:
    """How many seats have already answered in this tick. `Start.turns` lacks their turns so far."""
    if not isinstance(state, SimultaneousState):
        return 0
    return sum(seat < (state.seat or 0) for seat in {*state.movers()} - state.forfeited)


def measure_traits(state: State, events_seen: int, number: int) -> dict[Trait, int]:
    """Measure what the seat to move is sent at turn `number`. Higher is always more extreme.

    `events_seen` is how many of the events it was sent before. The traits and their amounts are:

        ("late", "")       the turn's number
        ("events", "")     how many events are new
        ("event", WORD)    1, if a new event begins with WORD
        ("most", KEY)      how many words are in the view's line KEY, or in `legal`
        ("fewest", KEY)    the same number, negated
        ("zero", KEY)      1, if that line holds only 0
    """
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


def highest_traits(measured: Iterable[dict[Trait, int]]) -> dict[Trait, int]:
    """The highest amount of each trait in any of these measurements."""
    most: dict[Trait, int] = {}
    for traits in measured:
        for trait, amount in traits.items():
            most[trait] = max(amount, most.get(trait, amount))
    return most


def describe_trait(trait: Trait, amount: int) -> str:
    """Put an amount of a trait into words, such as "12 legal moves"."""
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
