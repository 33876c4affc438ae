from django.utils.translation import gettext_lazy as _

from ratings.ledger.audit import Action

DOWNLOADED = Action("backup_downloaded", _("Downloaded a backup."))
RESTORED = Action("backup_restored", _("Restored the backup of %(day)s, %(time)s UTC."))
