"""The feature groups of the papers' methods."""

from streamer.scoring.features.group import Groups

GROUPS: Groups = {}
