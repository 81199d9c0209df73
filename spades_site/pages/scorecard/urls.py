from django.urls import path

from spades_site.pages.scorecard import views

urlpatterns = [
    path("s/", views.type_code, name="table-code"),
    path("s/<str:code>/", views.table, name="table-card"),
    path("s/<str:code>/<int:match_id>/", views.scorecard, name="table-scorecard"),
    path("scorecard/<int:match_id>/", views.scorecard, name="scorecard"),
]
