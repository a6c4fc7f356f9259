"""The Python API. Each module holds one group of the verbs of `Warehouse`, and imports its engine on use."""
