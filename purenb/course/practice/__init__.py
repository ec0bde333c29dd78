"""The practice exercises: fill gaps in purenb's own source."""
