"""Finds the line of a game that an exception came from."""

import traceback


def place_in_game(error: BaseException) -> str | None:
    """The last line of a game's own that ran before `error`, even if a library then raised it."""
    interface = "referee.games.interface"
    place, packages = None, set()
    for frame, line in traceback.walk_tb(error.__traceback__):
        module = str(frame.f_globals.get("__name__"))
        bases = type(frame.f_locals.get("self")).__mro__
        if module != interface and any(base.__module__ == interface for base in bases):
            packages.add(frame.f_globals.get("__package__") or module)
        if module in packages or frame.f_globals.get("__package__") in packages:
            place = f"{frame.f_code.co_filename}, line {line}"
    return place
