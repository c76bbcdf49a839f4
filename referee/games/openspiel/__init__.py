"""Plays OpenSpiel's games under the name `openspiel:NAME`, as docs/openspiel.md describes.

The package's modules need the extra `referee[openspiel]`. This file does not, so it is always safe
to import.
"""

NAME = "openspiel"
PREFIX = f"{NAME}:"
