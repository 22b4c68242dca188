"""Support and attack from argumentative context (Kuribayashi et al. 2018)."""
