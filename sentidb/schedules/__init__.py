"""Jobs on a clock: load, recompute, retrain, look for findings, report and notify."""
