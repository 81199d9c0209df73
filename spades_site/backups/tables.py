"""A database's tables as some set of migrations left them, and their rows as JSON."""

import base64
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

from django.db import connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast

from spades_site.backups.archive import Migration, Row, Table

# Small, because a row can hold a logo.
BATCH = 200

Model = type[models.Model]
Field = models.Field[Any, Any]


def unknown_to(loader: MigrationLoader, migrations: Collection[Migration]) -> list[str]:
    replaced = {key for each in loader.disk_migrations.values() for key in each.replaces}
    return sorted(map(".".join, set(migrations) - set(loader.disk_migrations) - replaced))


def models_after(loader: MigrationLoader, migrations: Collection[Migration]) -> dict[str, Model]:
    """By table. Today's models would ask an older database for columns that it lacks."""
    nodes: Any = [key for key in migrations if key in loader.graph.nodes]
    found = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    stored = [model for model in found if model._meta.managed and not model._meta.proxy]
    return dict(sorted({model._meta.db_table: model for model in stored}.items()))


def fields_of(model: Model) -> dict[str, Field]:
    fields = model._meta.concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def dump(model: Model) -> Iterator[Table | Row]:
    fields = fields_of(model)
    yield Table(model._meta.db_table, list(fields), _last_id(model))
    # JSON goes as its text, which keeps a JSON null apart from an SQL one.
    selected = [
        Cast(field.attname, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields.values()
    ]
    for row in model._base_manager.order_by("pk").values_list(*selected).iterator(BATCH):
        yield [_to_json(value) for value in row]


def load(model: Model, table: Table, rows: Iterator[Row]) -> None:
    """Plain SQL, because the ORM would stamp `auto_now` columns afresh."""
    quote, fields = connection.ops.quote_name, fields_of(model)
    readers = [_reader(fields[column]) for column in table.columns]
    values = ([read(value) for read, value in zip(readers, row, strict=True)] for row in rows)
    into = f"{quote(table.name)} ({', '.join(map(quote, table.columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        # A migration may have put rows of its own here, which the backup has too.
        cursor.execute(f"DELETE FROM {quote(table.name)}")
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            insert = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(readers))})"
            while batch := list(islice(values, BATCH)):
                cursor.executemany(insert, batch)
    _count_on_from(model, table.last_id or 0)


def _to_json(value: object) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def _reader(field: Field) -> Callable[[Any], Any]:
    database = connections["default"]

    def read(value: Any) -> Any:
        if not isinstance(value, str) or isinstance(field, models.JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    return read


def _last_id(model: Model) -> int | None:
    if not (counted := model._meta.auto_field):
        return None
    name = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [connection.ops.quote_name(name), counted.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
        last: int | None = cursor.fetchone()[0]
    return last


def _count_on_from(model: Model, last_id: int) -> None:
    if not (counted := model._meta.auto_field):
        return
    name = model._meta.db_table
    last_id = max(last_id, model._base_manager.aggregate(top=models.Max("pk"))["top"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)"
            cursor.execute(query, [connection.ops.quote_name(name), counted.column, last_id + 1])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last_id])
