from django.urls import re_path

from tables.chat import views

urlpatterns = [
    re_path("^chat/(?P<place>[rt][1-9][0-9]{0,17})/$", views.write, name="chat"),
    re_path("^chat/report/(?P<line_id>[0-9]{1,18})/$", views.report, name="report_line"),
]
