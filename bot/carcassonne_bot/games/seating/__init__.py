"""Lobbies, and who sits where."""
