"""The format in plain words, so that the printed rules say what the public page does."""

from django import template

from spades_site.pages.tournament.rules import plan_in_words

register = template.Library()
register.simple_tag(plan_in_words)
