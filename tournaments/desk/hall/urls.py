from django.urls import path

from tournaments.desk.hall import clock, tables

urlpatterns = [
    path("<int:pk>/tables/", tables.tables, name="desk_tables"),
    path("<int:pk>/tables/fixed/", tables.fix_table, name="desk_fix_table"),
    path("<int:pk>/tables/<int:number>/", tables.one_table, name="desk_one_table"),
    path("<int:pk>/round-clock/", clock.clock, name="desk_clock"),
]
