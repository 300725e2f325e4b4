"""The window: a picture of the panel, and the mouse and keys that play with the board."""
