from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("ratings.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "ratings.views.errors.bad_request"
handler403 = "ratings.views.errors.forbidden"
handler404 = "ratings.views.errors.not_found"
handler500 = "ratings.views.errors.server_error"
