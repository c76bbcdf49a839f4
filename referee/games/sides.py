"""Sides: one bot in several seats, which are scored together."""

from abc import abstractmethod
from collections.abc import Sequence

from referee.errors import broken_game
from referee.games.interface import Game
from referee.games.options import Options

# The side of each seat. Sides count from 0, in the order of their first seats.
Sides = tuple[int, ...]


class TeamGame(Game):
    """A game with sides. `players` always counts the bots named, and its `State` counts seats.

    It is a class of its own so that other games keep the name `sides` for themselves.
    """

    @abstractmethod
    def sides(self, players: int, options: Options) -> Sequence[int]:
        """The side of each seat, such as [0, 1, 0, 1], or [] if these options bar so many bots."""


def sides_of(game: Game, players: int, options: Options) -> Sides:
    """Empty if the game is not for so many bots. In most games each seat is a side."""
    if players not in game.players:
        return ()
    if not isinstance(game, TeamGame):
        return tuple(range(players))
    sides = game.sides(players, options)
    listed = isinstance(sides, list | tuple | range) and all(type(side) is int for side in sides)
    if listed and list(dict.fromkeys(sides)) in ([], list(range(players))):
        return tuple(sides)
    raise broken_game(
        game.name,
        f"gave the `sides` {sides!r:.60} for {players} bots; give each seat a side"
        f" from 0 to {players - 1}, numbered in the order of their first seats",
    )


def table_sizes(game: Game, options: Options) -> list[int]:
    """How many bots may be named, under these options."""
    return sorted(players for players in game.players if sides_of(game, players, options))


def sides_by_name(names: Sequence[str]) -> Sides:
    """The sides of a game that referee seated, where only partners share a name."""
    return tuple(map(list(dict.fromkeys(names)).index, names))


def has_teams(sides: Sides) -> bool:
    return len(set(sides)) < len(sides)


def seats_of(side: int, sides: Sides) -> list[int]:
    return [seat for seat, owner in enumerate(sides) if owner == side]


def first_seats(sides: Sides) -> list[int]:
    """A seat to stand for each side."""
    return [sides.index(side) for side in dict.fromkeys(sides)]


def seat_labels(names: Sequence[str], sides: Sides) -> list[str]:
    """Each seat's name, with its number where that is all that tells partners apart."""
    if not has_teams(sides):
        return list(names)
    return [f"{name}[{seat}]" if names.count(name) > 1 else name for seat, name in enumerate(names)]


def side_names(names: Sequence[str], sides: Sides) -> list[str]:
    """From each seat's name. Another program's log may name partners differently."""
    members = (seats_of(side, sides) for side in dict.fromkeys(sides))
    return [" & ".join(dict.fromkeys(names[seat] for seat in seats)) for seats in members]
