"""Scripts behind the figures in the docs. Run one from the checkout: `python -m benchmarks.NAME`."""
