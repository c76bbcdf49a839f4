"""`referee review`: finds the moves that cost a bot most, by playouts."""
