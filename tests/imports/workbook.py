import io

from openpyxl import Workbook


def two_ladders_workbook():
    """Two sheets of the same evenings, with their columns in different orders."""
    book, file = Workbook(), io.BytesIO()
    for name, rows in {
        "Standard": ["Date,Winner,Loser", "2026-03-01,Ann,Bo", "2026-03-08,Bo,Cy"],
        "Blitz": ["Loser,Winner,Date", "Ann,Cy,2026-03-04"],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row.split(","))
    book.save(file)
    return file.getvalue()
