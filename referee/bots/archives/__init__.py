"""Reads and unpacks what bots arrive in: zips, tars and git revisions."""
