"""Hexagram characters. They are apart from the calculators, which then load without them."""
