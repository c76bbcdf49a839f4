"""`referee check`: named steps that tell an author whether a bot will work.

`conditions` builds the bot, and `examiner` runs the steps, whose results are defined in `steps`.
Each step plays `scripts`, which are arranged games, in a `session` with one process of the bot.
`search` finds scripts that lead to rare positions, and `short_clock` keeps an engine's games short.
"""
