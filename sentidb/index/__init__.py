"""The Whoosh index of sentences. It is derived from PostgreSQL, and can always be rebuilt."""

import warnings

# Whoosh 2.7.4 warns of its own source when Python first compiles it.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=r".*[/\\]whoosh[/\\]")
