"""`manage.py` with seeded dice. Its first argument is the seed."""

import os
import sys
from pathlib import Path

import django
import pytest

if __name__ == "__main__":
    # Where `manage.py` would have Python look, in place of this folder.
    sys.path[0] = str(Path(__file__).parents[2])
    from asalto.cli import main
    from tests.seeding import seed_dice

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "asalto.settings")
    django.setup()
    seed_dice(pytest.MonkeyPatch(), sys.argv.pop(1))
    main()
