"""The pages on which characters grow."""
