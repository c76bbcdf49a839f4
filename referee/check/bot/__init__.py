"""`referee check`: named steps that tell an author whether a bot will work."""

from referee.check.bot.examiner import Examiner
from referee.check.bot.steps import BotStep

__all__ = ["BotStep", "Examiner"]
