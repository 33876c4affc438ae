from django.urls import path

from ratings.web.views import robots, site

urlpatterns = [
    path("robots.txt", robots.robots, name="robots"),
    path("healthz", site.healthz, name="healthz"),
    path("manifest.json", site.manifest, name="manifest"),
]
