"""Plays every OpenSpiel game that referee supports through `check-game`.

python benchmarks/openspiel.py [--games N] [NAME...]
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter

# The games that wrap another, or have no defaults, need to be given these.
OPTIONS = {
    "add_noise": ["inner_game=kuhn_poker", "epsilon=0.1"],
    "cached_tree": ["inner_game=kuhn_poker"],
    "misere": ["inner_game=tic_tac_toe"],
    "normal_form_extensive_game": ["inner_game=kuhn_poker"],
    "pathfinding": ["grid=A.*.b%0A.....%0AB.*.a"],
    "repeated_game": ["stage_game=matrix_pd", "num_repetitions=5"],
    "repeated_poker": ["universal_poker_game_string=universal_poker()", "max_num_hands=3"],
    "restricted_nash_response": ["inner_game=kuhn_poker"],
    "start_at": ["inner_game=tic_tac_toe", "history=4"],
    "turn_based_simultaneous_game": ["inner_game=goofspiel(num_cards=4)"],
    "zerosum": ["inner_game=sheriff"],
}


def referee(*arguments):
    command = [sys.executable, "-m", "referee", *arguments, "--json"]
    return subprocess.run(command, capture_output=True, text=True)


def problems_in(game, games):
    options = OPTIONS.get(game.removeprefix("openspiel:"), [])
    flags = [f"--option={option}" for option in options]
    done = referee("check-game", game, f"--games={games}", "--rule-time=10s", *flags)
    if done.returncode not in (0, 1) or '"steps"' not in done.stdout:
        return [f"exit {done.returncode}: {done.stderr.strip()[-400:]}"]
    failed = [step for step in json.loads(done.stdout)["steps"] if step["status"] == "fail"]
    return [f"{step['name']}: {step['detail']} ({step['where']})" for step in failed]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("names", nargs="*")
    chosen = parser.parse_args()
    listed = json.loads(referee("games", "openspiel").stdout)
    games = [f"openspiel:{name}" for name in chosen.names] or [g["name"] for g in listed["games"]]
    outcomes = Counter()
    for game in games:
        began = time.monotonic()
        problems = problems_in(game, chosen.games)
        outcomes[outcome := "FAIL" if problems else "pass"] += 1
        print(f"{outcome}  {game}  {time.monotonic() - began:.0f} s", *problems, sep="\n      ")
        sys.stdout.flush()
    print(f"{outcomes['pass']} passed, {outcomes['FAIL']} failed, {len(listed['refused'])} refused")
    return 1 if outcomes["FAIL"] else 0


if __name__ == "__main__":
    sys.exit(main())
