"""Dealing a field into groups, and keeping group-mates apart in the bracket that follows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from referee.contest.formats.bracket import seed_order
from referee.contest.formats.standings import Standing


def group_names(count: int) -> list[str]:
    if count <= len(ascii_uppercase):
        return list(ascii_uppercase[:count])
    return [str(number) for number in range(1, count + 1)]


def snake_groups(entrants: Sequence[str], count: int) -> list[list[str]]:
    """Seeds go to groups A, B, C, then C, B, A, and so on."""
    groups: list[list[str]] = [[] for _ in range(count)]
    for seed, name in enumerate(entrants):
        lap, step = divmod(seed, count)
        groups[count - 1 - step if lap % 2 else step].append(name)
    return groups


def by_group(lines: Iterable[Standing]) -> dict[str | None, list[Standing]]:
    """A stage with no groups has all its lines under None."""
    groups: dict[str | None, list[Standing]] = {}
    for line in lines:
        groups.setdefault(line.group, []).append(line)
    return groups


def by_place(groups: Sequence[Sequence[Standing]]) -> list[list[Standing]]:
    """The winners, then the runners-up, and so on."""
    places = range(max(map(len, groups), default=0))
    return [[group[place] for group in groups if place < len(group)] for place in places]


def seed_groups_apart(field: Sequence[Standing]) -> list[str]:
    """A bracket's seeds: winners first, then runners-up, with group-mates meeting late.

    It goes by places alone, so that no group's results move the bots of another.
    """
    groups = by_group(field)
    draw = _Draw(len(field), max(map(len, groups.values())))
    start = 0
    for place, lines in enumerate(by_place(list(groups.values()))):
        seeds = list(range(start, start + len(lines)))
        start += len(lines)
        # As in a World Cup, A1 meets B2 and B1 meets A2: the last seed is offered first.
        draw.seat(place, [line.group for line in lines], seeds[::-1] if place else seeds)
    seeded = {
        seed: groups[group][place].name
        for group, seeds in draw.seeds.items()
        for place, seed in seeds.items()
    }
    return [seeded[seed] for seed in sorted(seeded)]


class _Draw:
    """Cuts the bracket into enough equal sections for each of a group's bots to have its own."""

    def __init__(self, entrants: int, largest_group: int) -> None:
        depth = (entrants - 1).bit_length()
        self._rows = {seed - 1: row for row, seed in enumerate(seed_order(1 << depth))}
        self._section_depth = depth - (largest_group - 1).bit_length()
        self.seeds: dict[str | None, dict[int, int]] = defaultdict(dict)  # by group and place

    def seat(self, place: int, groups: list[str | None], seeds: list[int]) -> None:
        for seed in seeds:
            group = max(groups, key=lambda group: self._distance(group, seed))
            groups.remove(group)
            self._make_room(group, self._section(seed))
            self.seeds[group][place] = seed

    def _section(self, seed: int) -> int:
        return self._rows[seed] >> self._section_depth

    def _distance(self, group: str | None, seed: int) -> int:
        """The first round in which this seed could meet one of the group."""
        rounds = [
            (self._rows[seed] ^ self._rows[s]).bit_length() for s in self.seeds[group].values()
        ]
        return min(rounds, default=0)

    def _places_in(self, group: str | None, section: int) -> list[int]:
        return [
            place for place, seed in self.seeds[group].items() if self._section(seed) == section
        ]

    def _make_room(self, group: str | None, section: int) -> None:
        """Trade places with a group that the section lacks, until neither has two in a section."""
        clashes = self._places_in(group, section)
        if not clashes:
            return
        own = self.seeds[group]
        lacking = (seeds for g, seeds in self.seeds.items() if not self._places_in(g, section))
        other = max(lacking, key=len, default={})
        traded = set()
        while clashes and (place := clashes[0]) in other:
            own[place], other[place] = other[place], own[place]
            traded.add(place)
            sharing = self._places_in(group, self._section(own[place]))
            clashes = [place for place in sharing if place not in traded]
