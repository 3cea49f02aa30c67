"""Saved characters: `model` is the document, `ratings` what follows from it, and `screens` what the reader sees."""
