"""How runs of the format referee-run/2 differ from today's."""

from referee.bots.finder import Finder
from referee.editions import Edition
from referee.editions.second_bots import SecondFinder


class SecondEdition(Edition):
    format = "referee-run/2"

    def finder(self, asked: Finder) -> Finder:
        return SecondFinder(**vars(asked))


EDITION = SecondEdition()
