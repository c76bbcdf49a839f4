"""Does not end its line."""

import os

from manners import turns

for legal in turns():
    os.write(1, f"move {legal[0]}".encode())
