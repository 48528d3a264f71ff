"""Scenes drawn as terminal cells."""
