from django.urls import re_path

from tables.pages.table_codes import CODE
from tables.reports import views

urlpatterns = [re_path(f"^t/{CODE}/report/(?P<seat>[0-9])/$", views.report, name="report")]
