"""Pictures with controls. Each function returns an explorer that shows itself in a notebook."""

from bayeslessons.teaching.explorers.belief import beliefs, secret_world, trick_coin, villagers
from bayeslessons.teaching.explorers.dice import dice_totals, fair_die, linked_scores
from bayeslessons.teaching.explorers.grades import bucket_width, forecast, new_group, next_one

__all__ = [
    "beliefs",
    "bucket_width",
    "dice_totals",
    "fair_die",
    "forecast",
    "linked_scores",
    "new_group",
    "next_one",
    "secret_world",
    "trick_coin",
    "villagers",
]
