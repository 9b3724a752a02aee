"""Fights, their log and their open questions, and checks outside them. It knows no game system."""

import old_names  # noqa: F401
