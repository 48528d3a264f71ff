"""The rows that a lab works on, and the laws that model samples are drawn from."""
