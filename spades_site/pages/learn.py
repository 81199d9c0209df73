"""How to play, and each preset's rules in plain words."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from gameplay.rules import PRESETS, describe


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    presets = [(preset, describe(preset.rules)) for preset in PRESETS.values()]
    return render(request, "pages/learn.html", {"presets": presets})


urlpatterns = [path("learn/", learn, name="learn")]
