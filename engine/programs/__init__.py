"""The student's own program: its starter, the process that runs it, its check, and a lab driven by it."""
