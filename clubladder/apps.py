from django.contrib.admin.apps import SimpleAdminConfig


class ClubAdminConfig(SimpleAdminConfig):
    default_site = "ratings.web.admin.site.ClubAdminSite"
