"""CircuitPython's built-in modules, one file each, with the firmware's checks and messages.

A program sees the names in a file's `__all__`, and those that its `exports(machine)` returns.
"""
