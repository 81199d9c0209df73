"""The `spadework` command: Django's management commands, with start-up faults as one line."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError

from spades_site.full_disk import is_full_disk
from spades_site.version import VERSION


def main() -> None:
    # Django would answer with its own version.
    if sys.argv[1:] == ["version"] or "--version" in sys.argv:
        print(f"Spadework {VERSION}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spades_site.settings")
    try:
        from django.conf import settings

        # Django itself would swallow a settings fault and then report an unknown command.
        settings.INSTALLED_APPS  # noqa: B018
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(_overview())
        else:
            execute_from_command_line(["spadework", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"spadework: {error}")
    except (DatabaseError, OSError) as error:
        if is_full_disk(error):
            sys.exit("spadework: the disk is full; free some space and try again.")
        if isinstance(error, OSError):
            raise
        sys.exit(f"spadework: the database cannot be used: {str(error).splitlines()[0]}")


def _overview() -> str:
    """Django's own would bury these few among its dozens."""
    django.setup()
    ours = sorted(name for name, app in get_commands().items() if app == "spades_site")
    lines = (f"  {name:9}{load_command_class('spades_site', name).help}" for name in ours)
    more = "`spadework COMMAND --help` explains one. `spadework help --commands` adds Django's."
    return "\n".join(["Usage: spadework COMMAND", "", *lines, "", more])
