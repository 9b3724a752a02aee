import json
import os

from spirit.extra.project_template.project_name.settings.base import *  # noqa: F403

SECRET_KEY = "thrown away with the benchmark"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "spirit.extra.project_template.project_name.urls"
DATABASES = {"default": json.loads(os.environ["SPIRIT_DATABASE"])}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
LOGGING = {"version": 1, "disable_existing_loggers": False}
ST_SITE_URL = "http://127.0.0.1/"
ST_RATELIMIT_ENABLE = False
