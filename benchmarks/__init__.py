"""Speed and accuracy on real data, each beside its peer. Run `python -m benchmarks --help`."""
