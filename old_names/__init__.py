"""Released names of things that have since moved or been renamed. Importing this makes them resolve.

Each package with a row in `table` imports it, so that an old name works before Django is set up too.
"""

import sys
from importlib.machinery import PathFinder

from old_names.finder import OldNameFinder

# Before Python's own finder, since some old paths lie inside packages that have moved themselves.
# After the hooks of tools such as coverage, which would otherwise never see these modules.
sys.meta_path.insert(sys.meta_path.index(PathFinder), OldNameFinder())
