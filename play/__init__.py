"""What a member does: the commands, and the pages that span apps."""

import old_names  # noqa: F401
