"""From an instructor's YAML to a checked assignment, and to the students' copy."""
