"""Pads its lines, ends them with CRLF, and writes bytes that are not UTF-8."""

import os

from manners import turns

for legal in turns("\ufeffready \r"):
    os.write(1, b"\xff\xfe\r\nnote caf\xe9 \x1b[31m\r\n  move \t " + legal[0].encode() + b"  \r\n")
