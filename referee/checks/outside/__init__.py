"""`verify`, `rerun`, `check` and `check-game` for outside games, which have no rules to step."""
