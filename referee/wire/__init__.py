"""Talking to a running bot, on the clock. protocols/wire.md is the specification."""
