"""Pictures with controls. Each function returns an explorer that shows itself in a notebook."""

from bayeslessons.teaching.explorers.arrivals import pass_rate
from bayeslessons.teaching.explorers.belief import beliefs, secret_world, trick_coin, villagers
from bayeslessons.teaching.explorers.calibration import said_and_true
from bayeslessons.teaching.explorers.chests import three_chests
from bayeslessons.teaching.explorers.comparing import training_effect
from bayeslessons.teaching.explorers.deciding import dean_beds
from bayeslessons.teaching.explorers.diary import event_so_far
from bayeslessons.teaching.explorers.dice import dice_totals, fair_die, linked_scores
from bayeslessons.teaching.explorers.grades import bucket_width, forecast, new_group, next_one
from bayeslessons.teaching.explorers.joint import mean_and_spread
from bayeslessons.teaching.explorers.occam import two_bets
from bayeslessons.teaching.explorers.onlookers import three_onlookers
from bayeslessons.teaching.explorers.rule import thousand_people, which_die
from bayeslessons.teaching.explorers.sampling import metropolis_walk
from bayeslessons.teaching.explorers.unknowns import badge_share, bicycle_count

__all__ = [
    "badge_share",
    "beliefs",
    "bicycle_count",
    "bucket_width",
    "dean_beds",
    "dice_totals",
    "event_so_far",
    "fair_die",
    "forecast",
    "linked_scores",
    "mean_and_spread",
    "metropolis_walk",
    "new_group",
    "next_one",
    "pass_rate",
    "said_and_true",
    "secret_world",
    "thousand_people",
    "three_chests",
    "three_onlookers",
    "training_effect",
    "trick_coin",
    "two_bets",
    "villagers",
    "which_die",
]
