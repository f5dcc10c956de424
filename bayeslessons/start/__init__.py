"""The bayeslessons command."""
