"""HTML pages: the replay of one game, the site of a run, and entrants' private bundles.

build.py writes a site. It reads the run as a `Report` (report.py), which has a subclass for each
kind of run in match.py, contest.py, league.py and tuning.py. A report lists pages, each a template
and its values, and render.py fills them in. All HTML is in templates/.
"""
