"""The public names that are not in the OpenAPI schema, each as a line that must stay true."""

import argparse
import inspect
import re
from importlib import import_module

from django.core.management import get_commands, load_command_class

from spades_site.live.routing import application as sockets
from tests.servers import ROOT

PACKAGES = ("gameplay.rules", "gameplay.bots", "tournaments.formats")
ANY_NUMBER = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def interface():
    return sorted({*_commands(), *_variables(), *_sockets(), *_python_names()})


def broken(then, now):
    """The lines that are gone, and new arguments that old callers do not give."""
    gone = set(then) - set(now)
    demanded = {line for line in set(now) - set(then) if line.partition(" needs ")[0] in then}
    # An argument that gains a default is no break.
    return sorted({line for line in gone if " needs " not in line} | demanded)


def _commands():
    for name in (name for name, app in get_commands().items() if app == "spades_site"):
        parser, command = argparse.ArgumentParser(add_help=False), f"spadework {name}"
        load_command_class("spades_site", name).add_arguments(parser)
        yield command
        places = (action for action in parser._actions if not action.option_strings)
        for place, action in enumerate(places, start=1):
            yield f"{command} takes argument {place}"
            if action.required:
                yield f"{command} needs argument {place}"
        for action in parser._actions:
            for flag in action.option_strings:
                yield f"{command} takes {flag}"
                yield from (f"{command} takes {flag} {choice}" for choice in action.choices or ())
                if action.required:
                    yield f"{command} needs {flag}"


def _variables():
    for path in (ROOT / "spades_site").glob("*.py"):
        yield from (f"${name}" for name in re.findall(r'env\.\w+\(\s*"(\w+)"', path.read_text()))


def _sockets():
    for route in sockets.routes:
        if pattern := str(route.pattern):
            yield "/" + re.sub(r"<.*?>", "*", pattern)


def _python_names():
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            yield from _uses_of(getattr(package, name), f"{package.__name__}.{name}")


def _uses_of(thing, name):
    yield name
    if inspect.isclass(thing) and thing.__module__.startswith(PACKAGES):
        own = [base for base in thing.__mro__ if base.__module__.startswith(PACKAGES)]
        members = {key for base in own for key in (*vars(base), *inspect.get_annotations(base))}
        for member in (each for each in members if not each.startswith(("_", "model_"))):
            yield from _uses_of(vars(thing).get(member), f"{name}.{member}")
    elif callable(thing) and inspect.isfunction(inspect.unwrap(thing)):
        for place, parameter in enumerate(inspect.signature(thing).parameters.values(), start=1):
            yield f"{name} takes {parameter.name}"
            if parameter.kind is not parameter.KEYWORD_ONLY:
                yield f"{name} takes {parameter.name} as argument {place}"
            if parameter.default is parameter.empty and parameter.kind not in ANY_NUMBER:
                yield f"{name} needs {parameter.name}"
