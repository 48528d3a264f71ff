"""The mathematics, the labs and their driver. Nothing here knows about a terminal."""
