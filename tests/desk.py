import io
import json

from django.core.management import call_command

from ratings.ledger import services as ledger
from ratings.models import Ladder


class Desk:
    """The commands, run in this process on files that the test writes."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments):
        printed = io.StringIO()
        call_command(*map(str, arguments), stdout=printed)
        return printed.getvalue()

    def file(self, text, name="file.csv"):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def results(self, rows, *options, header="date,white,black,result"):
        return self.run("import_results", self.file("\n".join([header, *rows])), *options)

    def members(self, rows, *options, header="name,rating"):
        return self.run("import_members", self.file("\n".join([header, *rows])), *options)

    def standings(self, *options):
        assert [ledger.verify(each) for each in Ladder.objects.all() if ledger.verify(each)] == []
        lines = json.loads(self.run("standings", "--format", "json", *options))
        return {line["name"]: line for line in lines}

    def ratings(self, *options):
        return {name: round(line["rating"], 2) for name, line in self.standings(*options).items()}
