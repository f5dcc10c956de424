"""Distributions, dice, updating, buckets and prediction."""
