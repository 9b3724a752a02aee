"""A whole campaign in one file: an archive for another site, or a book. See docs/archives.md."""

import old_names  # noqa: F401
