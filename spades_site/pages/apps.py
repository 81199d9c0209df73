from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "spades_site.pages"
    label = "pages"
