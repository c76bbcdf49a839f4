"""What the commands show. Names, notes and stderr pass through `printable` on the way."""
