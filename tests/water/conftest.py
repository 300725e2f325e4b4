from contacts.conftest import rng  # noqa: F401
