"""Pictures of ideas, such as a teacher draws on the board. Each shows itself in a notebook."""

from bayeslessons.teaching.sketches.bucketing import into_buckets
from bayeslessons.teaching.sketches.comparing import pairs_of_rates, peeking, who_chooses
from bayeslessons.teaching.sketches.counting import crowd, square, urns
from bayeslessons.teaching.sketches.deciding import loss_areas
from bayeslessons.teaching.sketches.estimates import (
    both_tails,
    narrowing,
    repeated_intervals,
    three_guesses,
)
from bayeslessons.teaching.sketches.events import yes_and_no
from bayeslessons.teaching.sketches.luck import luck_or_cause
from bayeslessons.teaching.sketches.multiplying import area, tree
from bayeslessons.teaching.sketches.road import story_to_decision
from bayeslessons.teaching.sketches.scoring import halvings, intervals_on_trial, village_piles
from bayeslessons.teaching.sketches.shapes import bell_heights, bells_on_a_line, scattered_events
from bayeslessons.teaching.sketches.stepping import odds_ladder, squares_in_turn
from bayeslessons.teaching.sketches.succession import stick_gaps, tilting_weights
from bayeslessons.teaching.sketches.walking import uphill_and_down

__all__ = [
    "area",
    "bell_heights",
    "bells_on_a_line",
    "both_tails",
    "crowd",
    "halvings",
    "intervals_on_trial",
    "into_buckets",
    "loss_areas",
    "luck_or_cause",
    "narrowing",
    "odds_ladder",
    "pairs_of_rates",
    "peeking",
    "repeated_intervals",
    "scattered_events",
    "square",
    "squares_in_turn",
    "stick_gaps",
    "story_to_decision",
    "three_guesses",
    "tilting_weights",
    "tree",
    "uphill_and_down",
    "urns",
    "village_piles",
    "who_chooses",
    "yes_and_no",
]
