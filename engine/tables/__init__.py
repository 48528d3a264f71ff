"""The student's own data, from a file's bytes to arrays."""
