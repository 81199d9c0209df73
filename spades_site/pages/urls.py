from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("", include("spades_site.pages.accounts")),
    path("", include("spades_site.pages.games")),
    path("", include("spades_site.pages.learn")),
]
