"""From evidence to a verdict: candidates, scoring, training and evaluation. No network and no backend."""
