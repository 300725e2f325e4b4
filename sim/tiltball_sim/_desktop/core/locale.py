"""The language of the firmware's messages."""

__all__ = ["getlocale"]


def getlocale() -> tuple[str, str]:
    return "en_US", "utf-8"
