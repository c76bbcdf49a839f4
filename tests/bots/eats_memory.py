"""Takes 400 MB on its turn."""

from manners import say, turns

for legal in turns():
    hoard = b"x" * (400 << 20)
    say(f"move {legal[0]}")
