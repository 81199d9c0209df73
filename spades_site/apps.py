import sqlite3
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created


class SiteConfig(AppConfig):
    name = "spades_site"
    label = "spades_site"

    def ready(self) -> None:
        connection_created.connect(_suit_large_fields)


def _suit_large_fields(connection: Any, **signal: Any) -> None:
    """Two things that Django assumes of SQLite give way at about a thousand rows."""
    if connection.vendor == "sqlite":
        # With 999 parameters, one round would be saved in dozens of queries.
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = limit
        # Without this, prefetching a foreign key is an OR for each row, which SQLite refuses past
        # 1,000. Every key here is one column, for which the plain IN that this gives is right.
        connection.features.supports_tuple_lookups = True
