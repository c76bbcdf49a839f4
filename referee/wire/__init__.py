"""Talking to a running bot, on the clock. Its dialect supplies every word."""
