from datetime import datetime
from pathlib import Path

from clubladder.hosting import environment

_PACKAGE = Path(__file__).parent
# A wheel keeps the templates and static files inside the package; a checkout, beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").exists() else _PACKAGE.parent

IS_DEMO = False  # Only `clubladder.demo_settings` turns it on.

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret(DATA_FOLDER)
DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = [*environment.THIS_MACHINE, *filter(None, [environment.host_of(PUBLIC_URL)])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if SECURE_SSL_REDIRECT else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, would bind the club's other sites, which are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# It keeps a link's token out of the referrer, where "no-referrer" would break form posts.
SECURE_REFERRER_POLICY = "strict-origin"

_email = environment.email(PUBLIC_URL)
SENDS_EMAIL = bool(_email)
globals().update(_email)

# Inside the limits on a whole request, which `clubladder.middleware.sizes` sets by who sends it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024**2
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
FILE_UPLOAD_PERMISSIONS = 0o600

INSTALLED_APPS = [
    "ratings",
    "clubladder",  # for the commands that serve
    "clubladder.apps.ClubAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "clubladder.middleware.basics.safe_headers",
    "ratings.web.views.robots.noindex",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "clubladder.middleware.basics.whole_page_redirects",
    "ratings.web.once.once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "clubladder.middleware.sessions.renew",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "clubladder.middleware.direction.drop_direction_marks",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "clubladder.middleware.sizes.limit",
    "clubladder.middleware.basics.club",
]
ROOT_URLCONF = "clubladder.urls"
CSRF_FAILURE_VIEW = "ratings.web.views.errors.stale_form"
TEMPLATES = [
    {
        # The members' pages use Jinja, which draws a long table several times faster.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {"environment": "ratings.web.jinja.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "ratings.web.admin.tags"],
        },
    },
]

AUTH_USER_MODEL = "ratings.Member"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
SESSION_ENGINE = "clubladder.middleware.sessions"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers keep a cookie
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English")]
HOST_TIME_ZONE = datetime.now().astimezone().tzinfo  # Read before Django puts TIME_ZONE in force.
TIME_ZONE = "UTC"  # Each request runs in the club's own.

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "clubladder.hosting.logs.Readable"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "clubladder": {"level": "INFO"},
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},  # A mistyped address or form is no news.
        "waitress.queue": {"level": "ERROR"},
    },
}
