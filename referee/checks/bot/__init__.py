"""`referee check`: named steps that tell an author whether a bot will work."""
