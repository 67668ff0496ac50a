"""SQLite. docs/storage.md describes the stored form, and how to change it."""
