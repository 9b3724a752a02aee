"""The site as a whole: settings, addresses and commands."""

import old_names  # noqa: F401
