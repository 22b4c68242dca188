"""Conversation entailment by aligning and inferring clauses (Zhang and Chai 2010)."""
