"""The two web servers that `serve` can run."""
