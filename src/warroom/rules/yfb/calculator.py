"""Plan a march day by day, with its fatigue and Magic.

This is the entry point of the `march` command, and the line above is its help.
"""

from warroom.rules.yfb.interface.calculator import MARCH as MARCH
