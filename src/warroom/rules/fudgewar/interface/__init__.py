"""What people see and type: forms, previews, acts, wording and the picture."""
