"""A contest's roster: the people who are expected to enter, and which entry is whose.

`table.py` reads the CSV file, `titles.py` says what its columns hold, and `people.py` makes people
of its rows. `owners.py` finds whose an entry is, and `matching.py` gives each person at most one.
`private.py` stores what must not be published. docs/classes.md is the user's guide.
"""
