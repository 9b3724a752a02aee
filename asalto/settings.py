"""Settings. Those that an operator may change come from the environment: see docs/hosting.md."""

import os

from django.http.request import split_domain_port
from django.utils.functional import lazy

from asalto import environment
from asalto.translations import compile_stale

GAME_SYSTEMS = ["rules_kult.system:KULT", "rules_l5r.system:L5R"]

DATA_DIR = environment.data_folder()
_url = environment.site_url()
SITE_URL = _url.geturl() if _url else environment.last_address(DATA_DIR)

# Lazy, so that commands such as `verify_ledger` create no files.
SECRET_KEY = lazy(environment.secret_key, str)(DATA_DIR)
MOUNTED_KEYS = environment.mounted_keys()
DEBUG = os.environ.get("ASALTO_DEBUG") == "1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([split_domain_port(_url.netloc)[0]] if _url else [])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _url else []
CSRF_FAILURE_VIEW = "asalto.errors.stale_form"

if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = os.environ.get("ASALTO_HSTS_SUBDOMAINS") != "0"
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Login limits then count the client that the proxy names, and not the proxy.
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    # A container checks itself over plain HTTP, behind the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

INSTALLED_APPS = [
    "asalto",
    "asalto.backups",
    "asalto.clock",
    "moderation",
    "jobs",
    "play",
    "notifications",
    "threads",
    "lore",
    "recruiting",
    "combat",
    "polls",
    "campaigns",
    "quotas",
    "accounts",
    "dice",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Ahead of gzip: these files are compressed beforehand.
    "asalto.static_files.Middleware",
    "web.compressing.Middleware",
    "csp.middleware.CSPMiddleware",
    "asalto.bodies.refuse_large",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "web.edits.seen.remember_saves",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "web.upload_handler.UploadFaultMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.preferences",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "asalto.deletions.DeletionMiddleware",
    "quotas.middleware.QuotaMiddleware",
]
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler", "web.upload_handler.UploadHandler"]

ROOT_URLCONF = "asalto.urls"
WSGI_APPLICATION = "asalto.wsgi.application"
DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
# Whether a write made without its campaign's lock is an error. The tests turn it on.
CHECK_LOCKS = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# In the database, so that login limits hold across processes and without Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # Past Django's 300, a busy minute would drop limits that still hold.
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

TEMPLATES = [
    # For the `.jinja` files: all that a thread's page shows, which Django's engine draws too slowly.
    {
        "BACKEND": "web.jinja.Jinja",
        "DIRS": [environment.FILES / "templates"],
        "OPTIONS": {"helpers": "campaigns.templatetags.pages.JINJA_HELPERS"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.FILES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "campaigns.templatetags.pages",
            ],
        },
    },
]
FORM_RENDERER = "web.rendering.FormRenderer"

STORAGES = {
    "default": environment.storage(),
    "staticfiles": {"BACKEND": "asalto.static_files.Storage"},
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.FILES / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "es"
LANGUAGES = [("es", "Español"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
# The others reword what Django, allauth and the admin say. `makemessages` writes only to the first.
LOCALE_PATHS = [environment.FILES / "locale" / folder for folder in ("", "overrides", "admin")]
TIME_ZONE = "UTC"
if environment.IN_CLONE:
    compile_stale(LOCALE_PATHS[0])

_mail = environment.mail_server()
SENDS_MAIL = bool(_mail)
EMAIL_BACKEND = _mail.get("EMAIL_BACKEND", "notifications.mail_folder.MailFolder")
EMAIL_HOST = _mail.get("EMAIL_HOST", "")
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail.get("EMAIL_PORT") or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("ASALTO_FROM") or f"Asalto <asalto@{_url.hostname if _url else 'localhost'}>"
REPLY_ADDRESS = environment.reply_address()
INBOX = environment.inbox()
OUTBOUND_HOSTS = environment.outbound_hosts()

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["asalto.sessions.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "asalto.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600
ACCOUNT_ADAPTER = "notifications.account_mail.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.SignupExtras"
ACCOUNT_FORMS = {"login": "accounts.login.LoginForm", "add_email": "accounts.forms.ChangeAddressForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "optional"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
# The adapter changes it for the name that the operator has given the site.
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Asalto] "
MFA_ADAPTER = "accounts.two_steps.Adapter"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
# A phone's clock may be some seconds off, and a code takes a while to copy.
MFA_TOTP_TOLERANCE = 1
# A site that sends no mail has no confirmed addresses.
MFA_ALLOW_UNVERIFIED_EMAIL = not SENDS_MAIL
# allauth would also offer a mailed code, which a site that sends no mail cannot deliver.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]

SIGNUP = environment.one_of("ASALTO_SIGNUP", "open", "invited", "closed")
# For each account. docs/limits.md says what each one counts.
QUOTAS = {
    "storage_mb": environment.whole_number("ASALTO_QUOTA_STORAGE_MB", 2000),
    "campaigns": environment.whole_number("ASALTO_QUOTA_CAMPAIGNS", 50),
    "invitations": environment.whole_number("ASALTO_QUOTA_INVITATIONS", 100),
    "edits": environment.whole_number("ASALTO_QUOTA_EDITS", 1000),
    "imports": environment.whole_number("ASALTO_QUOTA_IMPORTS", 10),
    "writing_mb": environment.whole_number("ASALTO_QUOTA_WRITING_MB", 20),
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
