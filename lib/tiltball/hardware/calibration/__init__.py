"""Learns how the sensor is mounted, and keeps that in nvm. Unloaded after each use.

Nothing is imported here, so that start-up can read the record without loading the rest.
"""
