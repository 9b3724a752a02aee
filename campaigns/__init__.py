"""Campaigns, members, characters, scenes and posts, and who may see what."""

import old_names  # noqa: F401
