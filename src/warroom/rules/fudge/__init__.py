"""Large-Scale Battles for Fudge, by Helge Lund Kolstad."""
