"""The pages from which the GM runs fights."""
