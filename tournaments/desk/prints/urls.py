from django.urls import path

from tournaments.desk.prints.catalogue import PRINTS, catalogue, paper

urlpatterns = [
    path("<int:pk>/print/", catalogue, name="desk_print"),
    *(
        path(
            f"<int:pk>/print/{name}/", paper, {"name": name}, f"desk_print_{name}".replace("-", "_")
        )
        for name in PRINTS
    ),
]
