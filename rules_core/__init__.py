"""What a game system implements, and the round runner that drives one. Plain Python."""

import old_names  # noqa: F401
