"""Hosts a file written for aigaming.com, after `arrange.py`. dialects/aigaming.py talks to it."""

import importlib.util
import json
import os
import random
import sys
import time
from importlib.machinery import SourceFileLoader

# Whatever the bot prints goes to stderr, and it cannot read what is meant for its host.
requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
sys.stdin = open(os.devnull)  # noqa: SIM115
sys.stdout.reconfigure(errors="backslashreplace")


def plain(value):
    """Convert NumPy's arrays and numbers, and the like, to what JSON can hold."""
    return value.tolist() if hasattr(value, "tolist") else None


def reply(**message):
    """Send the referee one line of JSON."""
    print(json.dumps(message, default=plain, skipkeys=True), file=replies, flush=True)


def load(top, main, project):
    """Import the bot's main file, and return its globals."""
    aliases = add_aliases(top, project)  # noqa: F821
    sys.path[:] = search_path(top, main, project, sys.path)  # noqa: F821
    within = os.path.relpath(main, top)[: -len(".py")].split("/")
    name = ".".join([aliases[0], *within]) if "relative" in project else "aigaming_bot"
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, main))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # The site gives a bot this dictionary, for what it keeps between the turns of a game.
    module.persistentData = module.persistent_data = {}
    spec.loader.exec_module(module)
    return vars(module)


def set_variables(names, params):
    """Set the bot's globals from its parameters. Return False if one is refused."""
    kinds = (bool, int, float, str)
    variables = [key for key, value in names.items() if type(value) in kinds and key[:2] != "__"]
    for key, text in params.items():
        if key not in variables:
            reply(unknown=key, variables=variables[:200])
            return False
        try:
            names[key] = text if isinstance(names[key], str) else json.loads(text.lower())
        except ValueError:
            reply(unfit=key)
            return False
    return True


def serve(top, main, project):
    """Load the bot, and then call it for each move that the referee asks for."""
    start = json.loads(requests.readline() or sys.exit())
    random.seed(start["seed"])
    names = load(top, main, project)
    calculate = names.get("calculateMove") or names.get("calculate_move")
    if set_variables(names, start["params"]):
        reply(loaded=callable(calculate))
    for line in requests:
        game_state = json.loads(line)
        game_state["ResponseDeadline"] += int(time.time() * 1000)
        reply(returned=calculate(game_state))


top, main, project = sys.argv[1], sys.argv[2], sys.argv[3].split()
sys.argv[:4] = [main]
serve(top, main, project)
