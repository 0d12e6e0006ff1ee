"""What people see and fill in: forms, acts, wording and the picture."""
