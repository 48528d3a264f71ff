"""Screens and widgets. `canvas` and `bench` work without Textual."""
