"""What every feature builds on: requests, controls, screens and sending."""
