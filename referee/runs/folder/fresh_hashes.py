"""The SHA-256 of logs that were just written, which saves reading them back to seal a run."""

_SIZE = 32
_MOST_BYTES = 1 << 20  # logs past this many are read back
_NONE = bytes(_SIZE)


class FreshHashes:
    def __init__(self) -> None:
        self._blocks: dict[str, bytearray] = {}  # by all of an id but its last two digits
        self._room = _MOST_BYTES // (100 * _SIZE)

    def add(self, game_id: str, digest: bytes) -> None:
        start, at = game_id[:-2], _SIZE * int(game_id[-2:])
        if start not in self._blocks:
            if len(self._blocks) == self._room:
                return
            self._blocks[start] = bytearray(100 * _SIZE)
        self._blocks[start][at : at + _SIZE] = digest

    def of_file(self, name: str) -> str | None:
        """In hex, for a file under games/."""
        block, last_digits = self._blocks.get(name[:-7]), name[-7:-5]
        if block is None or not name.endswith(".yaml") or not last_digits.isdecimal():
            return None
        at = _SIZE * int(last_digits)
        digest = block[at : at + _SIZE]
        return None if digest == _NONE else digest.hex()
