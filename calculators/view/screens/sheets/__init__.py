"""The sheet kit: from one declaration, a roster, an editor, a sheet, its rolls, and rules pages that follow it."""
