"""OpenSpiel's games, as `openspiel:NAME`. Its modules need the extra. See docs/openspiel.md."""

NAME = "openspiel"
PREFIX = f"{NAME}:"
