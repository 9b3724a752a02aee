"""A scene as one reader gets it."""

import old_names  # noqa: F401
