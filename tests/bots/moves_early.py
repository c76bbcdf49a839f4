"""Moves before it is ready."""

from manners import play

play("move 0-0L\nready")
