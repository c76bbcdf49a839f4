"""What an organiser chooses for one stage of a contest."""

from dataclasses import dataclass

ROUND_ROBIN = "round-robin"
GAUNTLET = "gauntlet"
SWISS = "swiss"
SINGLE_ELIMINATION = "single-elimination"
DOUBLE_ELIMINATION = "double-elimination"
FORMATS = (ROUND_ROBIN, GAUNTLET, SWISS, SINGLE_ELIMINATION, DOUBLE_ELIMINATION)


@dataclass(frozen=True)
class StageSettings:
    name: str
    format: str
    games: int = 20  # per pairing, before rounding up to whole sets
    table: int = 2
    rounds: int | None = None  # Swiss; by default enough to leave one bot unbeaten
    advance: int | None = None  # by default everyone goes on
    third_place: bool = False
    extra_sets: int = 10  # the most that a tied knockout match gets

    @property
    def is_knockout(self) -> bool:
        return self.format in (SINGLE_ELIMINATION, DOUBLE_ELIMINATION)

    @property
    def shares_deals(self) -> bool:
        """Whether the stage is one round in which every pairing plays the same deals."""
        return self.format in (ROUND_ROBIN, GAUNTLET)

    def swiss_rounds(self, entrants: int) -> int:
        return self.rounds or max(1, (entrants - 1).bit_length())
