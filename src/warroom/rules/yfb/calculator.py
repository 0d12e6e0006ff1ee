"""The entry point of the `march` command."""

from warroom.rules.yfb.interface.calculator import MARCH as MARCH
