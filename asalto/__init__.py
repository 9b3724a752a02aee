"""The site as a whole: its settings, and all that an operator runs."""

import old_names  # noqa: F401
