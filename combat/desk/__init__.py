"""The GM's desk: setting up, moderating and overruling."""
