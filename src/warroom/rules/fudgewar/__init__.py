"""FudgeWar, by John Parker: single figures on a measured table."""
