"""Helpers for the lessons."""
