"""Many games in one folder: the driver, the steps that runs share, and three kinds of run.

Start with `matches/run.py`, which shows the whole path. A contest is a fourth kind.
"""
