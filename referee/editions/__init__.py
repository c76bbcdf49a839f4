"""All that is needed only to open, verify and resume runs of older formats.

`first` is referee-run/1 and `second` is referee-run/2. Each overrides the edition that came after
it. Nothing imports them but `runs.edition.edition_of`, when it meets such a run.
"""
