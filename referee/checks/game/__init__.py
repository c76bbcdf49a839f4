"""`referee check-game`: finds what a game would get wrong in a contest."""
