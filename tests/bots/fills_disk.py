"""Tries to write 100 MB to temporary files."""

import tempfile

from manners import attempt


def fill():
    files = [tempfile.TemporaryFile() for _ in range(10)]  # noqa: SIM115
    return sum(file.write(bytes(10 << 20)) for file in files)


attempt(fill)
