"""What the commands print. Names, notes and stderr pass through `printable` on the way."""
