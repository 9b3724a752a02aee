"""Users, their language and their time zone."""

import old_names  # noqa: F401
