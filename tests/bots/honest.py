"""Plays its first legal move, and offers to be reused."""

from manners import play

play("ready reuse")
