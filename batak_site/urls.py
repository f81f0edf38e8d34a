from django.contrib import admin
from django.urls import include, path

from accounts import languages
from batak_site import installing

urlpatterns = [
    path("language/", languages.choose, name="set_language"),
    path("offline/", installing.offline, name="offline"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("tables.urls")),
]

handler404 = "tables.views.pasted_links.page_meant_or_404"
