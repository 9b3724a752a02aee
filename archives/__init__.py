"""Moving a whole campaign to another site. docs/archives.md gives the format."""

import old_names  # noqa: F401
