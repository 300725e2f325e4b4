"""Reads settings.toml, which also holds passwords. Unloaded once the file is read."""
