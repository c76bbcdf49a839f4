"""A working bot to start from, in each language, for any game."""
