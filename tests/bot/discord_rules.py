"""Discord's limits, which the tests share with the benchmarks."""

from benchmarks.discord_rules import enforce_discord_rules, schema_faults

__all__ = ["enforce_discord_rules", "schema_faults"]
