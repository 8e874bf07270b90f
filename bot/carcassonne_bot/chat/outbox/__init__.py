"""Sending what the outbox holds, and keeping posted messages true."""
