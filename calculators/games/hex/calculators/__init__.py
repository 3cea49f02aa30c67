"""The calculators of Hollow Earth Expedition."""
