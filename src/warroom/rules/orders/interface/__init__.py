"""How people meet the rules: forms, previews, acts, wording and the picture."""
