"""A class on one server: its accounts, rosters and handouts, and its progress in the lab."""
