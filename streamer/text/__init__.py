"""From a post's markup to its author's own sentences and clauses."""
