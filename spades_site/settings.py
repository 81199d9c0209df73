"""Settings for both sizes. docs/operating.md lists the variables that they read."""

import os
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from spades_site import environment, logs
from spades_site.environment import env
from tournaments.desk import theme

django_stubs_ext.monkeypatch()

DATA_FOLDER = environment.data_folder()
DATABASE_URL, REDIS_URL = environment.service_urls()
# Where the expert bot's compiled kernel is kept, since the installed package may be read-only.
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_FOLDER / "compiled"))
RATE_LIMITS = env.str("SPADEWORK_RATE_LIMITS", "on") != "off"

SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = env.bool("SPADEWORK_DEBUG", False)
# A laptop in a hall is reached by whatever address the room's network gave it.
ALLOWED_HOSTS = [*env.list("SPADEWORK_HOSTS", default=["*"]), "127.0.0.1"]

INSTALLED_APPS = [
    "spades_site",
    "spades_site.pages",
    "spades_site.live",
    "tournaments.players",
    "tournaments.notices",
    "tournaments.events",
    "tournaments.matches",
    "tournaments.hall",
    "tournaments.standings",
    "tournaments.webhooks",
    "tournaments.ratings",
    "tournaments.circuit",
    "tournaments.leagues",
    "tournaments.community",
    "tournaments.privacy",
    "tournaments.desk",
    "gameplay.games",
    "unfold.apps.BasicAppConfig",
    "tournaments.desk.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "api.cors.allow_reads",
    "csp.middleware.CSPMiddleware",
    "spades_site.middleware.SiteMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournaments.community.middleware.note_devices",
    "tournaments.hall.phones.note_phones",
]

ROOT_URLCONF = "spades_site.urls"
STATIC_URL = "/static/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"

# The wheel carries the templates inside this package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
_TEMPLATES = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

FORM_RENDERER = "spades_site.form_labels.Renderer"

UNFOLD = theme.UNFOLD

# Storage and work

CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if DATABASE_URL:
    DATABASES = {"default": environment.postgresql_database(DATABASE_URL)}
    _PATIENCE = {"socket_connect_timeout": 2, "socket_timeout": 5}
    CACHES = {
        "default": {
            "BACKEND": "spades_site.cache.Cache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _PATIENCE,
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # With retries, each move would wait six seconds for a Redis that is down.
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_PATIENCE, "max_retries": 0}
    # Otherwise a worker closes its pool after each task, and connects afresh for the next.
    CELERY_DB_REUSE_MAX = 10_000
else:
    DATABASES = {"default": environment.sqlite_database(DATA_FOLDER / "spadework.sqlite3")}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    # By default the in-memory broker looks for work once a second.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}

CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
# A task that cannot be queued is not worth a request's wait: the sweep will find the work.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "site.sweep", "schedule": 1, "options": {"expires": 2}}}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

MAIL_SERVER = environment.mail_server()
MAIL_FROM = environment.mail_sender()
WEBHOOK_NETWORKS = environment.webhook_networks()

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "tournaments.players.forms.NameForm"
ACCOUNT_EMAIL_VERIFICATION = "none"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USER_DISPLAY = str
# A whole venue is one address, so limits by address are generous and limits by account are not.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "300/m/ip",
    "login": "600/m/ip",
    "login_failed": "300/m/ip,5/5m/key",
}

KNOX_TOKEN_MODEL = "players.ApiToken"
REST_KNOX = {"TOKEN_TTL": None}
# Knox's migrations would create the table of the model that ours replaces.
MIGRATION_MODULES = {"knox": None}

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
globals().update(environment.https_settings())

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.auth.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["api.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "api.errors.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Spadework API",
    "VERSION": "1",
    "DESCRIPTION": "Send `Authorization: Token KEY`. Public events need no token to read.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay inline: the hook that names them trips on several fields called "status".
    "POSTPROCESSING_HOOKS": ["api.schema_hooks.add_common_answers", "api.examples.add_examples"],
    # The page draws only the routes in view, so a browser's own search would not find one.
    "SWAGGER_UI_SETTINGS": {
        "deepLinking": True,
        "docExpansion": "none",
        "filter": True,
        "tagsSorter": "alpha",
    },
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = logs.configuration()
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
