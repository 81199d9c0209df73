import sqlite3
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class SiteConfig(AppConfig):
    name = "spades_site"
    label = "spades_site"

    def ready(self) -> None:
        connection_created.connect(_lift_parameter_limit)


def _lift_parameter_limit(connection: Any, **signal: Any) -> None:
    """Django assumes old SQLite's 999 parameters, and would save one round in dozens of queries."""
    if connection.vendor == "sqlite":
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = limit
