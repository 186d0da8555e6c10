"""Builds every shipped model, seeded."""
