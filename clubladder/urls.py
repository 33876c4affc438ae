from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("ratings.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "ratings.web.views.errors.bad_request"
handler403 = "ratings.web.views.errors.forbidden"
handler404 = "ratings.web.views.errors.not_found"
handler500 = "ratings.web.views.errors.server_error"
