"""Models outside a database: as a scikit-learn estimator on texts, and as a spaCy component."""
