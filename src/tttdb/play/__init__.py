"""Stored games, and the two engines that play them."""
