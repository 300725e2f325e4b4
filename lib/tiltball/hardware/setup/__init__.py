"""The tables of boards, panels and sensors, and the probes. Unloaded once all is found.

A probe reads the `Hardware` that it is given, and returns what it found. No module is imported
here, so that a board loads only those that its own parts need.
"""

OLEDS = ("ssd1306", "sh1106", "sh1107")
