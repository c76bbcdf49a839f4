"""Contest files and quick, repeatable entries for tests."""

import csv
from pathlib import Path

import yaml

import referee

SEED = "4f9a1c7e52b8d3069ae1f47c20b5d98e"

# Plays the legal move at a fixed place in the list. A shell starts ten times as fast as Python.
PICKER = """\
while read -r word rest; do
  case $word in
    start) echo ready ;;
    legal) set -- $rest; shift $(({place} % $#)); move=$1 ;;
    go) echo "move $move" ;;
  esac
done
"""
QUITTER = "echo 'no luck' >&2; exit 3\n"
RESIGNER = PICKER.format(place=0).replace("move $move", "move resign")
SWISS_THEN_FINALS = [
    {"name": "heats", "format": "swiss", "rounds": 3, "games": 4, "advance": 4},
    {"name": "finals", "format": "double-elimination", "games": 4},
]


def write_entry(name, text):
    path = Path("entries", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_pickers(names):
    for place, name in enumerate(names):
        write_entry(f"{name}.sh", PICKER.format(place=place))


def write_contest(**keys):
    contest = {
        "name": "Cup",
        "game": "dominoes",
        "seed": SEED,
        "sandbox": False,
        "limits": {"move_time": "20s", "start_time": "60s"},
        "bots": ["entries/*"],
        "stages": SWISS_THEN_FINALS,
        **keys,
    }
    kept = {key: value for key, value in contest.items() if value is not None}
    Path("contest.yaml").write_text(yaml.safe_dump(kept, sort_keys=False))
    return Path("contest.yaml")


def hold(out="out", **arguments):
    return referee.tournament("contest.yaml", out=out, **arguments)


class Stop(BaseException):
    pass


def hold_until(games, out="out", **arguments):
    """Stop the contest once it has logged at least this many more games."""
    seen = iter(range(games))

    def count(_):
        if next(seen, None) is None:
            raise Stop

    try:
        hold(out, on_update=count, jobs=1, **arguments)
    except Stop:
        return
    raise AssertionError("the contest ended first")


def outcome(result):
    """All that the same seed must repeat, from a result or its JSON."""
    data = result if isinstance(result, dict) else result.to_json()
    return {key: data[key] for key in ("games", "standings", "stages", "ratings", "seed_hash")}


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def logs(out="out"):
    top = Path(out, "games")
    return {str(path.relative_to(top)): path.read_bytes() for path in sorted(top.rglob("*.yaml"))}
