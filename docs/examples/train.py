"""Trains a Dominoes player by self-play, and saves it as the bot learner.py."""

import inspect
from pathlib import Path

import numpy as np

import referee

env = referee.environment("dominoes")
TILES = [move[:3] for move in env.action_names[::2]]


def features(hand, move):
    """Describe a move: is it a double, how heavy is it, and how many tiles share its numbers?"""
    low, high = move[0], move[2]
    shared = [sum(number in tile for tile in hand) for number in (low, high)]
    return [low == high, (int(low) + int(high)) / 12, min(shared), max(shared)]


def play_episode(weights, dice):
    """Play one game, and return how to nudge the weights towards the winner's choices."""
    env.reset(seed=int(dice.integers(2**31)))
    leanings = {agent: np.zeros(len(weights)) for agent in env.agents}
    nudge = 0
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        if is_over:
            nudge += reward * leanings[agent]
            env.step(None)
            continue
        hand = [TILES[place] for place in np.flatnonzero(seen["observation"][:28])]
        actions = np.flatnonzero(seen["action_mask"])
        rows = np.array([features(hand, env.action_names[action]) for action in actions])
        chances = np.exp(rows @ weights)
        chances /= chances.sum()
        chosen = dice.choice(len(actions), p=chances)
        leanings[agent] += rows[chosen] - chances @ rows
        env.step(actions[chosen])
    return nudge


weights, dice = np.zeros(4), np.random.default_rng(1)
for _ in range(2000):
    weights += 0.02 * play_episode(weights, dice)

Path("learner.py").write_text(f"""import sys

WEIGHTS = {weights.round(3).tolist()}


{inspect.getsource(features)}

def worth(move):
    return sum(weight * value for weight, value in zip(WEIGHTS, features(view["hand"], move)))


view = {{}}
for line in sys.stdin:
    key, *view[key] = line.split()
    if key == "start":
        print("ready reuse", flush=True)
    elif key == "go":
        print("move", max(view["legal"], key=worth), flush=True)
""")
print("Saved learner.py, with the weights", weights.round(2))
