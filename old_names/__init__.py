"""Released names of things that have since moved or been renamed. Importing this makes them resolve.

Each package with a row in `table` imports it, so that an old name works before Django is set up too.
"""

import sys

from old_names.finder import OldNameFinder

# First, since some old paths lie inside packages that have moved themselves.
sys.meta_path.insert(0, OldNameFinder())
