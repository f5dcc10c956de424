"""Explorers and exercises."""
