"""Announcing a campaign's rounds in a Discord channel."""
