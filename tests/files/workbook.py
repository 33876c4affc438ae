import io

from openpyxl import Workbook


def two_ladders_workbook(day="2026-03-0{}"):
    """Two sheets of the same evenings, with their columns in different orders."""
    book, file = Workbook(), io.BytesIO()
    for name, rows in {
        "Standard": ["Date,Winner,Loser", f"{day.format(1)},Ann,Bo", f"{day.format(8)},Bo,Cy"],
        "Blitz": ["Loser,Winner,Date", f"Ann,Cy,{day.format(4)}"],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row.split(","))
    book.save(file)
    return file.getvalue()
