"""Plays outside games, whose rules are another program. protocols/outside.md has both protocols.

With a judge, we start the bots and keep their clocks, and `judge` does as the program says. A
runner starts the bots itself, so `runner` gives it stand-ins and passes their traffic on.
"""
