"""The games that a bot is checked with, and what is measured about each of their turns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.base.seeds import derive
from referee.base.text import counted
from referee.games import Deal, Dice, Game, Options

# Something that a turn has more or less of: a kind of measure, and what it is a measure of.
Trait = tuple[str, str]
# The kinds that count something with no obvious limit.
OPEN_ENDED = ("most", "events", "late")


class Script(NamedTuple):
    """A game for a bot in `seat`. Its own moves always stand, as they would in a contest.

    Its rivals follow `moves` for as long as it does, and then play at random.
    """

    players: int
    seat: int
    seed: str
    deal: Deal
    moves: Sequence[str] = ()
    rival_forfeits_after: int | None = None  # so many turns; 0 is a failure to start


def ordinary_script(
    game: Game, options: Options, seed: str, players: int, seat: int, number: int = 0
) -> Script:
    own = derive(seed, f"check {players} {seat} {number}")
    return Script(players, seat, own, game.deal(Dice(own), players, options))


def traits_of(turn: str, number: int) -> dict[Trait, int]:
    """Measure the text of a game's turn `number`. For every trait, higher is more extreme."""
    traits = {("late", ""): number}
    events = 0
    for line in turn.split("\n")[:-2]:
        key, _, rest = line.partition(" ")
        if key == "event":
            events += 1
            traits["event", rest.split(" ", 2)[1]] = 1
        else:
            words = rest.count(" ") + 1 if rest else 0
            traits["most", key] = words
            traits["fewest", key] = -words
            if rest == "0":
                traits["zero", key] = 1
    traits["events", ""] = events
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
            return f"{counted(amount, 'event')} at once"
        case "event":
            return f"a `{subject}` event"
        case "zero":
            return f"`{subject} 0`"
        case _ if subject == "legal":
            return counted(abs(amount), "legal move")
        case _:
            return f"{counted(abs(amount), 'word')} in `{subject}`"
