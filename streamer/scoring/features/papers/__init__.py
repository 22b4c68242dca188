"""The feature groups of the papers' methods."""

from streamer.scoring.features.group import Groups
from streamer.scoring.features.papers import connectives, context, justifications, surface

GROUPS: Groups = connectives.GROUPS | context.GROUPS | justifications.GROUPS | surface.GROUPS
