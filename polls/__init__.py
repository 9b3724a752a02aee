"""A choice that a post puts to the table, with a deadline."""
