"""Finds which files make up a bot, and how to build and run them."""
