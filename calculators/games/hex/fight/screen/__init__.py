"""The screens of a fight: the tracker with its panels, and the encounters and bestiary that prepare one."""
