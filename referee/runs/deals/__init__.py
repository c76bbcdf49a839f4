"""Pools of deals from files: reading them, keeping them in a run, and results by deal."""
