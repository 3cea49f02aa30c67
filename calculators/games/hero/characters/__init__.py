"""HERO characters: what is saved, the sheet, and HERO Designer's files."""
