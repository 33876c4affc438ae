"""Backups as tests handle them: made, opened, edited and restored."""

import json
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.management import call_command

from ratings.backups import audit, making, restoring, tables
from ratings.models import AuditEntry, Link


def run(*arguments):
    said = StringIO()
    call_command(*map(str, arguments), stdout=said)
    return said.getvalue()


def made():
    file = BytesIO()
    making.write(file)
    return file.getvalue()


def restore(data):
    with restoring.checked(BytesIO(data)) as backup:
        return restoring.restore(backup)


def unpacked(data):
    """The manifest, and each table as a list of dictionaries."""
    with ZipFile(BytesIO(data)) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        return manifest, {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{name}.jsonl").splitlines()
            ]
            for name, table in manifest["tables"].items()
        }


def packed(manifest, rows):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        for name, table in rows.items():
            lines = (json.dumps(list(row.values())) + "\n" for row in table)
            archive.writestr(f"{name}.jsonl", "".join(lines))
    return file.getvalue()


def lasting(row):
    return {name: value for name, value in row.items() if not name.endswith("revision")}


def club_now():
    """What a restore must bring back, the replayed ratings included."""
    found = {}
    for table in tables.every(apps):
        name = table._meta.model_name
        rows = table.objects.order_by("pk")
        if table is AuditEntry:
            rows = rows.exclude(code=audit.RESTORED.code)
        if name in tables.REPLAYED:
            found[name] = sorted(repr(row | {"id": 0}) for row in rows.values())
        elif name not in tables.PASSING and table is not Link:
            found[name] = list(map(lasting, rows.values()))
    return found
