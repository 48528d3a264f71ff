"""The lab report: one self-contained HTML page."""
