"""Markdown and Jinja: the macros, links, tables and templates of a page."""
