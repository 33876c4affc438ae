"""A table as an XLSX workbook of one sheet.

Each distinct text is stored once. Spelt out in every cell, as streaming libraries do it, a large
club's results would unpack to more than an import takes.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from html import escape
from itertools import chain
from string import ascii_uppercase
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

Cell = str | int | float | date | None

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_DAY_ZERO, _FIRST_DAY = date(1899, 12, 30).toordinal(), date(1900, 3, 1)

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_PARTS = {
    "worksheet": "worksheets/sheet1.xml",
    "styles": "styles.xml",
    "sharedStrings": "sharedStrings.xml",
}
# Styles 1 and 2. The text format keeps 1-0 and =A1 as they are even after someone edits the cell.
_TEXT_FORMAT, _DATE_FORMAT = 49, 14


def _relations(targets: dict[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


_FIXED = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + "".join(
            f'<Override PartName="/xl/{part}" ContentType="{_TYPE}.{kind}+xml"/>'
            for kind, part in {"sheet.main": "workbook.xml", **_PARTS}.items()
        )
        + "</Types>"
    ),
    "_rels/.rels": _relations({"officeDocument": "xl/workbook.xml"}),
    "xl/_rels/workbook.xml.rels": _relations(_PARTS),
    "xl/workbook.xml": (
        f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
        '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>'
    ),
    "xl/styles.xml": (
        f'<styleSheet {_MAIN}><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font>'
        '</fonts><fills count="2"><fill><patternFill patternType="none"/></fill>'
        '<fill><patternFill patternType="gray125"/></fill></fills>'
        '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
        '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
        '</cellStyleXfs><cellXfs count="3">'
        + "".join(
            f'<xf numFmtId="{number}" fontId="0" fillId="0" borderId="0" xfId="0" '
            'applyNumberFormat="1"/>'
            for number in (0, _TEXT_FORMAT, _DATE_FORMAT)
        )
        + '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/>'
        "</cellStyles></styleSheet>"
    ),
}


def write_xlsx(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> int:
    """Takes up to 26 columns, and returns the workbook's size when unpacked."""
    texts: dict[str, int] = {}

    def body(value: str | float | date) -> str:
        if isinstance(value, date):
            if value >= _FIRST_DAY:
                return f' s="2"><v>{value.toordinal() - _DAY_ZERO}'
            value = value.isoformat()
        if not isinstance(value, str):
            return f"><v>{value!r}"
        style = "" if value[0].isalpha() else ' s="1"'
        return f'{style} t="s"><v>{texts.setdefault(value, len(texts))}'

    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as book:
        for name, xml in _FIXED.items():
            book.writestr(name, _PROLOGUE + xml)
        with book.open(f"xl/{_PARTS['worksheet']}", "w") as sheet:
            sheet.write(_top(len(header)).encode())
            for line, row in enumerate(chain([header], rows), 1):
                cells = "".join(
                    f'<c r="{column}{line}"{body(value)}</v></c>'
                    for column, value in zip(ascii_uppercase[: len(row)], row, strict=True)
                    if value is not None and value != ""
                )
                sheet.write(f'<row r="{line}">{cells}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")
        listed = "".join(f'<si><t xml:space="preserve">{_xml(text)}</t></si>' for text in texts)
        book.writestr(f"xl/{_PARTS['sharedStrings']}", f"{_PROLOGUE}<sst {_MAIN}>{listed}</sst>")
        return sum(part.file_size for part in book.infolist())


def _top(width: int) -> str:
    return (
        f'{_PROLOGUE}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView>'
        f'</sheetViews><cols><col min="1" max="{width}" width="18" customWidth="1"/></cols>'
        "<sheetData>"
    )


def _xml(text: str) -> str:
    return escape(_LIKE_AN_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub(" ", text)), quote=False)
