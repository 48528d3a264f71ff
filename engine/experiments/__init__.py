"""Repeated runs: what to vary, how to run it in lockstep, and what came out."""
