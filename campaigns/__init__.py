"""Campaigns, members, characters, scenes and posts, and who may see what."""
