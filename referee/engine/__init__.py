"""One game, live or from its log. Both step the same `Position`."""
