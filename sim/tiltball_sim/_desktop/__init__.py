"""A CircuitPython board played by the desktop's own Python."""
