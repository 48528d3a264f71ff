"""The state of an open lab, apart from the widgets that show it."""
