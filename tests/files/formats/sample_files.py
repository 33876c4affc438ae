"""Small files, made as a test needs them."""

import io
import zipfile
from datetime import date
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
import xlwt

from ratings.files.formats.options import NeedsOption, ReadOptions
from ratings.files.formats.results import read_results

TODAY = date(2026, 12, 31)


def read(content, filename="results.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    if isinstance(options.get("columns"), str):
        options["columns"] = options["columns"].split(",")
    return read_results(data, filename, ReadOptions(**options), TODAY)


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def needed(content, **options):
    with pytest.raises(NeedsOption) as need:
        read(content, **options)
    return need.value


def games(content, **options):
    """Each game as its day, sides and result."""
    return [
        (str(game.day), "&".join(game.side1), "&".join(game.side2), game.result)
        for game in read(content, **options).games
    ]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(**sheets):
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down, across, cell, *([day] if isinstance(cell, date) else []))
    return saved(book)


def _ods_cell(cell):
    if isinstance(cell, str):
        text = f"<text:p>{escape(cell)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
    kind, field = ("date", "date-value") if isinstance(cell, date) else ("float", "value")
    return f'<table:table-cell office:value-type="{kind}" office:{field}="{cell}"/>'


def ods(**sheets):
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(
            f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows
        )
        + "</table:table>"
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": b"<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>".encode(),
        }
    )


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
