"""Whom the fighters of a simulated fight attack. The calculator's form needs this, and none of the simulation."""

TACTICS = {"focused": "Focused fire", "scattered": "Scattered fire"}
AIMS = {"focused": "each side gangs up on the frailest enemy", "scattered": "each attack picks an enemy at random"}
