"""Trains the expert bot. `make train` runs it, and README.md gives the method."""
