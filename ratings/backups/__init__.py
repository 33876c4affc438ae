"""The whole club in one file. docs/backups.md describes the format."""
