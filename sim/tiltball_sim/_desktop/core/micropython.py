"""Boards have no `native`, `viper` or `heap_lock`."""

__all__ = ["const"]


def const(value: object) -> object:
    return value
