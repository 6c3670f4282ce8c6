"""Formulas, and rolling them."""
