"""Spreadsheets, PGN and TRF, to and from plain rows. No Django, and no files of its own."""
