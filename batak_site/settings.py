"""The one settings file. docs/settings.md lists what an operator can change."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from batak_site.assets import paths
from batak_site.server import environment, logs

BATAK_URL = environment.public_origin()
BATAK_SITE_NAME = environment.line("BATAK_SITE_NAME", longest=60)
BATAK_CONTACT = environment.contact()
BATAK_TRUSTED_PROXIES = environment.trusted_proxies()
BATAK_PAUSE_SCALE = environment.scale("BATAK_PAUSE_SCALE", may_be_zero=True)
BATAK_CLOCK_SCALE = environment.scale("BATAK_CLOCK_SCALE", may_be_zero=False)
BATAK_MAX_TABLES = environment.count("BATAK_MAX_TABLES", default=1000)
BATAK_METRICS_TOKEN = environment.metrics_token()
BATAK_MAX_PER_ADDRESS = environment.count("BATAK_MAX_PER_ADDRESS", default=600)
BATAK_CHAT = environment.switch("BATAK_CHAT", default=True)
BATAK_DAILY_TIME_ZONE = environment.time_zone("BATAK_DAILY_TIME_ZONE", default="Europe/Istanbul")
BATAK_DATA_DIR = environment.data_dir()
# `batak serve` fills this in when it listens on the local network.
LOCAL_NETWORK_URL = ""

DEBUG = False
SECRET_KEY = environment.secret_key(BATAK_DATA_DIR)
DATABASES = {"default": environment.database(BATAK_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "accounts.User"

INSTALLED_APPS = [
    "batak_site",  # First, so that its runserver is the one that runs.
    "tables",
    "accounts",
    "allauth",
    "allauth.account",
    "batak_site.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "batak_site.assets.static_serving.StaticFilesInMemory",
    "django.middleware.gzip.GZipMiddleware",  # It pads at random, against BREACH.
    "batak_site.server.security.ContentSecurityPolicyMiddleware",
    "accounts.sessions.SessionMiddleware",
    "tables.search_engines.middleware.PublicPagesMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.bans.BanMiddleware",
    "accounts.limits.LimitMiddleware",
    "tables.pages.outages.DatabaseOutageMiddleware",
]

ROOT_URLCONF = "batak_site.urls"
LANGUAGE_URLCONF = "batak_site.language_urls"
ASGI_APPLICATION = "batak_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES_DIR],
        "OPTIONS": {
            "loaders": ["batak_site.assets.template_loading.Loader"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.player",
                "tables.search_engines.context_processors.listing",
            ],
            # Tags, because error pages, offline pages and mail are rendered without a request.
            "builtins": ["accounts.branding", "tables.bulletins.showing"],
        },
    },
]

# What processes share

REDIS_URL = environment.redis_url()
_prefix = environment.site_prefix(SECRET_KEY, DATABASES["default"], BATAK_URL)
_memory = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {
        "BACKEND": "batak_site.server.cache.SharedCache" if REDIS_URL else _memory,
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": _prefix,
        # With Django's 300, a busy minute would push out the counts of rate limits.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
_redis = {"address": REDIS_URL, "socket_timeout": 2, "socket_connect_timeout": 2}
_layer = {
    "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
    "CONFIG": {"hosts": [_redis], "prefix": _prefix},
}
CHANNEL_LAYERS = {"default": _layer} if REDIS_URL else {}

# Accounts

AUTHENTICATION_BACKENDS = ["accounts.signing_in.LimitedBackend"]
PASSWORD_HASHERS = ["accounts.hashing.BoundedArgon2"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "accounts.passwords.PasswordRules"}]
PASSWORD_RESET_TIMEOUT = 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "none"
# Addresses are unverified, so nobody may claim one, or learn that it is in use.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# A café shares one address. Wrong passwords are counted by the backend, for the admin too.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip,300/h/ip",
    "login": "120/m/ip",
    "login_failed": None,
    "change_password": "20/m/user",
    "reset_password": "30/m/ip,5/h/key",
}

_mail = environment.mail()
SENDS_MAIL = bool(_mail)
globals().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender(urlsplit(BATAK_URL).hostname, BATAK_SITE_NAME)

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ar", "العربية"), ("tr", "Türkçe")]
LOCALE_PATHS = [paths.LOCALE_DIR]
FORMAT_MODULE_PATH = "batak_site.assets.formats"
TIME_ZONE = "UTC"

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = environment.static_root(BATAK_DATA_DIR)
# Only this site's pages load them, and the header would add 3 kB to a first visit.
SERVESTATIC_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "batak_site.assets.static_storage.HashedStaticFiles"},
}

# Security

# With no public address, friends may reach the machine by any of its names.
_public_host = urlsplit(BATAK_URL).netloc.removesuffix(f":{urlsplit(BATAK_URL).port}")
ALLOWED_HOSTS = [_public_host or "*"]
CSRF_TRUSTED_ORIGINS = [BATAK_URL] if BATAK_URL else []

SESSION_ENGINE = "accounts.sessions"
# A guest is only a cookie, so it has to outlast the browser.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = BATAK_URL.startswith("https:")
if BATAK_URL.startswith("https:"):
    # Only when a trusted proxy reports plain HTTP (security.HttpsUnlessTold), so it cannot loop.
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(BATAK_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # "preload" lets anyone list the domain in browsers, which takes months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
LANGUAGE_COOKIE_SAMESITE = "Lax"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# With debug off, Django's default is to mail errors and print nothing.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "batak_site.server.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # These repeat themselves all through an outage that the site reports once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
        "django.request": {"level": "ERROR"},  # A mistyped address is not news.
        "django.security.DisallowedHost": {"filters": [logs.explain_wrong_host]},
    },
}
