"""Lets `python -m referee` run the command line."""

from referee.cli import main

main()
