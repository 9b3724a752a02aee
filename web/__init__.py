"""Plumbing that knows Django and not the game."""

import old_names  # noqa: F401
