from django.urls import path

from tournaments.desk.door import admission, arrivals, merging, queue

urlpatterns = [
    path("<int:pk>/registration/", admission.admission, name="desk_registration"),
    path("<int:pk>/door/", queue.door, name="desk_door"),
    path("<int:pk>/door/list/", queue.refresh, name="desk_door_list"),
    path("<int:pk>/door/mark/", arrivals.mark, name="desk_door_mark"),
    path("<int:pk>/door/players/<int:player_pk>/", arrivals.scan, name="desk_door_scan"),
    path("<int:pk>/door/pair/", arrivals.pair, name="desk_door_pair"),
    path("<int:pk>/door/absent/", arrivals.absent, name="desk_door_absent"),
    path("<int:pk>/door/merge/", merging.merge, name="desk_door_merge"),
]
