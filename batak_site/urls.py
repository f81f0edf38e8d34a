from django.contrib import admin
from django.urls import include, path

from accounts import languages
from tables.offline import views

urlpatterns = [
    path("language/", languages.choose, name="set_language"),
    path("offline/", views.offline, name="offline"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("tables.urls")),
]

handler404 = "tables.pages.pasted_links.page_meant_or_404"
