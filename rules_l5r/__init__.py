"""Legend of the Five Rings, 4th edition, in a modern-day variant. `system.py` puts the rules together."""

import old_names  # noqa: F401
