"""Markdown as people write it for GitHub, Obsidian, Jekyll and VuePress, read by Python-Markdown."""
