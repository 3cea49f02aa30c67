"""The frame around every page, and the files that all pages share."""
