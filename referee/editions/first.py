"""How runs of the format referee-run/1 differ."""

from referee.editions import Edition


class FirstEdition(Edition):
    format = "referee-run/1"


EDITION = FirstEdition()
