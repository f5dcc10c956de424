import os

import pytest


def require(found, reason):
    """Skip a test that lacks an optional tool, or fail it where everything must be tested."""
    if not found:
        (pytest.fail if os.environ.get("BAYESLESSONS_TEST_EVERYTHING") else pytest.skip)(reason)
