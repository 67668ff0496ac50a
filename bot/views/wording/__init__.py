"""The words for every event, verb, refusal and ruling. mypy fails if any is left out."""
