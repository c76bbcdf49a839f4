"""Who should have entered a contest, and which entry is whose. docs/classes.md is the guide."""
