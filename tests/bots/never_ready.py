"""Waits for a turn without answering start."""

import sys

sys.stdin.read()
