"""Coursework: assignments, their variants and grading; saved runs and reports."""
