"""Undoing what a clock that was set ahead wrote, once it is set back. `watch` notices, and the others mend."""
