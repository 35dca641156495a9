"""Trains the expert bot. `make train` runs it, and docs/bots.md gives the method."""
