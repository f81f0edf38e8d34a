from django.urls import re_path

from tables.friends import views
from tables.pages.table_codes import CODE

urlpatterns = [
    re_path(f"^t/{CODE}/take/$", views.take_seat, name="take_seat"),
    re_path(f"^t/{CODE}/watch/$", views.only_watch, name="only_watch"),
    re_path(f"^t/{CODE}/ask/$", views.ask_for_seat, name="ask_for_seat"),
]
