from typing import Any

from django.db.models import DateTimeField, Expression
from django.utils import timezone


class ThisMoment(Expression):
    """The site's time when the query runs, so that a query can be built once and kept."""

    output_field = DateTimeField()

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (connection.ops.adapt_datetimefield_value(timezone.now()),)
