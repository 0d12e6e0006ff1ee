"""What people see and use: forms, previews, acts, the wording of events and the picture."""
