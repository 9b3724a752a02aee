"""A campaign's pages: house rules in prose, lore, handouts and the GM's notes."""
