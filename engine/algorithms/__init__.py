"""One algorithm a file: pure NumPy functions. Leading axes, where allowed, are independent runs."""
