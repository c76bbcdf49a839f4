"""From what a user types for a bot to a command that starts it.

`spec.resolve` works out which bot is meant, and `spec.load` gathers its files as a `Source`, by the
rules in `finding`. It unpacks `archives` and course `downloads` on the way. `build.build` then
makes a command with the help of `languages`, to be run in one of the bot's `copies`.
"""
