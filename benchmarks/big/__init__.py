"""A site after three years of play. docs/benchmarks.md gives the method."""
