"""Plays Heap by always taking the same few stones, which the parameter `take` sets."""

import os
import sys

take = int(os.environ.get("PARAM_take", "1"))  # noqa: SIM112
for line in sys.stdin:
    print(f"stat stones={line.strip()}", file=sys.stderr)
    print(min(take, int(line)), flush=True)
