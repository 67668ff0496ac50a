"""The files that character builders and virtual tabletops export."""
