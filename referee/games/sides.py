"""Team games. A side is all the seats that one bot plays, and they are scored together."""

from abc import abstractmethod
from collections.abc import Sequence

from referee.errors import broken_game
from referee.games.interface import Game
from referee.games.options import Options

# The side of each seat. Sides count from 0, in the order of their first seats.
Sides = tuple[int, ...]


class TeamGame(Game):
    """A game with sides. Its `players` counts bots, while its `State` counts seats.

    `sides` is not a method of `Game`, so that other games may use that name for something else.
    """

    @abstractmethod
    def sides(self, players: int, options: Options) -> Sequence[int]:
        """The side of each seat, such as [0, 1, 0, 1], or [] if the options forbid so many bots."""


def sides_of(game: Game, players: int, options: Options) -> Sides:
    """The side of each seat when so many bots play, or () if the game does not allow so many.

    Unless it is a `TeamGame`, each seat is a side of its own.
    """
    if players not in game.players:
        return ()
    if not isinstance(game, TeamGame):
        return tuple(range(players))
    sides = game.sides(players, options)
    is_list_of_numbers = isinstance(sides, list | tuple | range) and all(
        type(side) is int for side in sides
    )
    if is_list_of_numbers and list(dict.fromkeys(sides)) in ([], list(range(players))):
        return tuple(sides)
    raise broken_game(
        game.name,
        f"gave the `sides` {sides!r:.60} for {players} bots; give each seat a side"
        f" from 0 to {players - 1}, numbered in the order of their first seats",
    )


def table_sizes(game: Game, options: Options) -> list[int]:
    """The numbers of bots that can play the game with these options, in rising order."""
    return sorted(players for players in game.players if sides_of(game, players, options))


def sides_by_name(names: Sequence[str]) -> Sides:
    """Work out the sides from the seats' names, given that only partners share a name.

    That holds for every game that referee seated, but not for another program's log.
    """
    return tuple(map(list(dict.fromkeys(names)).index, names))


def has_teams(sides: Sides) -> bool:
    """Whether any side has more than one seat."""
    return len(set(sides)) < len(sides)


def seats_of(side: int, sides: Sides) -> list[int]:
    """The seats that belong to one side."""
    return [seat for seat, owner in enumerate(sides) if owner == side]


def first_seats(sides: Sides) -> list[int]:
    """The first seat of each side, which can stand for the whole side."""
    return [sides.index(side) for side in dict.fromkeys(sides)]


def seat_labels(names: Sequence[str], sides: Sides) -> list[str]:
    """A label for each seat: its name, followed by its number if a partner has the same name."""
    if not has_teams(sides):
        return list(names)
    return [f"{name}[{seat}]" if names.count(name) > 1 else name for seat, name in enumerate(names)]


def side_names(names: Sequence[str], sides: Sides) -> list[str]:
    """The name of each side, given the name of each seat.

    Partners may have different names in another program's log, and these are joined with "&".
    """
    members = (seats_of(side, sides) for side in dict.fromkeys(sides))
    return [" & ".join(dict.fromkeys(names[seat] for seat in seats)) for seats in members]
