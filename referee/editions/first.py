"""How runs of the format referee-run/1 differ."""

from referee.editions import Edition

_SAMPLE_HASHES = (
    "1b497a26165c",
    "1ccee2bbc3ce",
    "4161774b7718",
    "784db35861a7",
    "7b9a325914f2",
    "8e746b58b77b",
    "9fd507d6fe66",
    "bbba5ff86f20",
    "d3d69eee9a00",
    "d67b1a2c6bf0",
    "f83b6808456a",
)


class FirstEdition(Edition):
    format = "referee-run/1"

    def is_unkept_sample(self, digest: str) -> bool:
        return digest.startswith(_SAMPLE_HASHES)


EDITION = FirstEdition()
