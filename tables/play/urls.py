from django.urls import path, re_path
from django.views.generic import TemplateView

from tables.pages.pasted_links import shareable
from tables.pages.table_codes import CODE
from tables.play import views
from tables.runtime.table_socket import TableConsumer

_preferences = TemplateView.as_view(template_name="play/preferences.html")

urlpatterns = [
    re_path(f"^t/{CODE}/$", shareable(views.table_page), name="table"),
    re_path(f"^t/{CODE}/sit/$", views.sit, name="sit"),
    re_path(f"^t/{CODE}/leave/$", views.leave, name="leave"),
    re_path(f"^t/{CODE}/rematch/$", views.rematch, name="rematch"),
    re_path(rf"^t/{CODE}/record\.json$", views.record, name="record"),
    path("preferences/", _preferences, name="preferences"),
]
sockets = {f"^ws/t/{CODE}/$": TableConsumer}
