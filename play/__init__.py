"""Pages and actions that span apps: home, the thread, sheets, samples."""

import old_names  # noqa: F401
