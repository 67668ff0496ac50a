"""Questions about an encounter as it stands: terrain, footing, ropes, checks and who may see what."""
