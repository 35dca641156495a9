"""Saved games: what one holds, its file, and the folder of unfinished ones."""
