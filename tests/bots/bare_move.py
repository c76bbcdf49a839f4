"""Prints the move without the word."""

from manners import say, turns

for legal in turns():
    say(legal[0])
