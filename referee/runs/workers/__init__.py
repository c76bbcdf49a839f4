"""Plays games somewhere: in worker processes here, or on a cluster."""
