"""What makes a page playable with no markup: dice that roll, and tables that roll, sort and filter."""
