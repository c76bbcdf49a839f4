"""A contest's roster: the people who are expected to enter, and which entry is whose.

`table.py` reads the CSV file, and `people.py` makes people of its rows. `matching.py` finds the
owners of each entry, and `private.py` stores what must not be published. docs/classes.md is the
user's guide.
"""
