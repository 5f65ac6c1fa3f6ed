"""The probe for many boards of a grid at once, in numpy: the rules, the stored values and the answers."""
