"""What the settings take from the machine: the data folder, the secret key and the services."""

import os
import secrets
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

env = environ.Env()

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}


def data_folder() -> Path:
    chosen = env.str("SPADEWORK_DATA", "") or platformdirs.user_data_dir("spadework", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(_unusable(folder, error)) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := env.str("SPADEWORK_SECRET_KEY", ""):
        return given
    path = folder / "secret_key"
    try:
        # Processes that start together on an empty folder must end up with the same key.
        with FileLock(folder / "secret_key.lock"):
            if not path.exists() or not path.stat().st_size:
                with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                    file.write(secrets.token_urlsafe(48))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(_unusable(folder, error)) from error


def webhook_networks() -> list[IPv4Network | IPv6Network]:
    """The private networks that webhooks may reach all the same."""
    try:
        return [ip_network(n.strip()) for n in env.list("SPADEWORK_WEBHOOK_NETWORKS", default=[])]
    except ValueError as error:
        raise ImproperlyConfigured(f"in SPADEWORK_WEBHOOK_NETWORKS, {error}.") from error


def service_urls() -> tuple[str, str]:
    """PostgreSQL's and Redis's addresses: both, or two empty strings for the embedded size."""
    database, redis = env.str("DATABASE_URL", ""), env.str("REDIS_URL", "")
    if bool(database) != bool(redis):
        raise ImproperlyConfigured("set both DATABASE_URL and REDIS_URL, or neither.")
    if database and not database.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://.")
    if redis and not redis.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must begin with redis:// or rediss://.")
    return database, redis


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL, because a laptop can lose power after a move was acknowledged.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgresql_database(url: str) -> dict[str, Any]:
    database: dict[str, Any] = env.db_url_config(url)
    pool = {
        "min_size": 1,
        "max_size": env.int("SPADEWORK_DB_POOL", 24),
        "timeout": 20,
        # Start afresh every few seconds. The waits between tries would double for five minutes.
        "reconnect_timeout": 3,
        "reconnect_failed": lambda pool: pool.check(),
    }
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": pool}
    database["ENGINE"] = "spades_site.postgresql"
    return database


def https_settings() -> dict[str, Any]:
    """For a site behind a proxy that ends TLS."""
    if not env.bool("SPADEWORK_HTTPS", False):
        # Browsers ignore this header on plain HTTP, and say so in the console of every page.
        return {"SECURE_CROSS_ORIGIN_OPENER_POLICY": None}
    return {
        "SECURE_CROSS_ORIGIN_OPENER_POLICY": "same-origin",
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        # Health checks do not come through the proxy.
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": 180 * 24 * 60 * 60,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        # Joining the browsers' preload list is hard to undo, so it is left to the domain's owner.
        "SILENCED_SYSTEM_CHECKS": ["security.W021"],
    }


def mail_server() -> dict[str, Any] | None:
    """The arguments for Django's SMTP backend, or None where no server is set."""
    if not (given := env.str("EMAIL_URL", "")):
        return None
    unusable = ImproperlyConfigured(
        "EMAIL_URL must be like smtp+tls://user:password@host:587, with smtp, smtp+tls or smtps."
    )
    try:
        url = urlsplit(given)
        port = url.port or SMTP_PORTS[url.scheme]
    except (KeyError, ValueError):
        # The cause may quote the password.
        raise unusable from None
    if url.scheme not in SMTP_PORTS or not url.hostname or url.query or url.path.strip("/"):
        raise unusable
    return {
        "host": url.hostname,
        "port": port,
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp+tls",
        "use_ssl": url.scheme in ("smtps", "smtp+ssl"),
        "timeout": 30,
    }


def mail_sender() -> str:
    given = env.str("SPADEWORK_MAIL_FROM", "").strip()
    if given and not (given.isprintable() and "@" in parseaddr(given)[1]):
        raise ImproperlyConfigured("SPADEWORK_MAIL_FROM must be like Club <club@example.org>.")
    return given


def _unusable(folder: Path, error: OSError) -> str:
    return f"cannot write to the data folder {folder} ({error.strerror}); set SPADEWORK_DATA."
