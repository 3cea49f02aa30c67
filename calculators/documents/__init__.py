"""Documents that a browser keeps for its reader: their format, their store, undo and import."""
