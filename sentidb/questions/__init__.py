"""One declaration for each question. Python, the command line and HTTP take theirs from here."""
