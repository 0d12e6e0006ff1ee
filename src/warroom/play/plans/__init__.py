"""The plans and postures that sides are given in a battle, and the bot that follows one."""
