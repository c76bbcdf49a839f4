"""A bot that gives one seat's logged answers, for as long as it is sent what that seat was sent.

It is a script, which `repeat.py` starts with a file that holds its part. It imports nothing of
referee's, so that it starts quickly.
"""

import marshal
import os
import sys
import time


def _expect(text: bytes) -> None:
    """Read this text from stdin, or exit at the first thing that differs from it."""
    while text:
        data = os.read(0, len(text))
        if not data or not text.startswith(data):
            os._exit(1)
        text = text[len(data) :]


def _play(file: str) -> None:
    with open(file, "rb") as part:
        turns, last_sent, status = marshal.load(part)
    for sent, answer, seconds in turns:
        _expect(sent)
        time.sleep(seconds)
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()
    if status is not None:
        _expect(last_sent)
        os._exit(status)
    while os.read(0, 1 << 16):
        pass


if __name__ == "__main__":
    _play(sys.argv[1])
