"""Tests for rulesets and plugins."""
