"""The base of built-in games whose files of deals are read a line at a time."""

import io
from abc import abstractmethod
from collections.abc import Iterable

from referee.games.interface import Deal, Game


class LineDealsGame(Game):
    """A game that can refuse a large file at its first wrong line, without holding the rest."""

    @abstractmethod
    def read_deal_lines(self, lines: Iterable[str], suffix: str) -> Iterable[tuple[int, Deal]]:
        """Do what `read_deals` does, from lines that keep their ends."""

    def read_deals(self, text: str, suffix: str) -> Iterable[tuple[int, Deal]]:
        return self.read_deal_lines(io.StringIO(text), suffix)
