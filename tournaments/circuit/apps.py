from django.apps import AppConfig


class CircuitConfig(AppConfig):
    name = "tournaments.circuit"
    label = "circuit"
