"""`referee serve`, which runs a whole season, and `referee submit`, which hands a bot in to it.

`run` starts the web application in `web`, and three workers: `checker` tries each upload, `ladder`
plays the league and then the final, and `sites` keeps the ladder's site up to date. They share
nothing but the folder that `season` describes, and the database in `store`.
"""
