from django.contrib.admin.apps import SimpleAdminConfig


class ClubAdminConfig(SimpleAdminConfig):
    default_site = "ratings.admin.site.ClubAdminSite"
