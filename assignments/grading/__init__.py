"""From a folder of submissions to gradebooks and feedback."""
