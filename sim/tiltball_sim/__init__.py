"""The desktop side of tiltball: virtual boards, the firmware runner and the commands."""
