"""From what a user types for a bot to a command that starts it: resolve, then build."""
