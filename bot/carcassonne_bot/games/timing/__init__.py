"""Clocks, reminders and time-outs."""
