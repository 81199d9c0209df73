from django.urls import path

from spades_site.pages.league import listing

urlpatterns = [path("leagues/", listing.leagues, name="leagues")]
