"""Reading what people type, and wording what they are told. It knows nothing of battles."""
