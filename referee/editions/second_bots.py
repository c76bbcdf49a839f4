"""How runs of the format referee-run/2 find their bots."""

from referee.bots.finder import Finder


class SecondFinder(Finder):
    pass
