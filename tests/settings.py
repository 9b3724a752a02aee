"""The site's settings, kept away from any real site's data."""

import atexit
import os
import shutil
import tempfile

from benchmarks.isolation import is_of_a_real_site

for name in filter(is_of_a_real_site, list(os.environ)):
    del os.environ[name]
# No test may call a real service. Those that need a server name their own.
os.environ["ASALTO_OUTBOUND_HOSTS"] = "none"
os.environ["ASALTO_DATA"] = tempfile.mkdtemp(prefix="asalto-test-")
atexit.register(shutil.rmtree, os.environ["ASALTO_DATA"], ignore_errors=True)
if url := os.environ.get("ASALTO_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from asalto.settings import *  # noqa: E402, F403
from asalto.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LANGUAGE_CODE = "en"
CHECK_LOCKS = True
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if not url:
    # A file, because threads must queue on it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"
