"""The errors that the emulator and the commands report."""


class UserError(ValueError):
    """Something the user can put right. The command line prints it without a traceback."""


class ProgramError(Exception):
    """The program on the virtual board died. The message is the traceback that it printed."""
