"""A class on one server: its accounts, and the rosters that name them."""
