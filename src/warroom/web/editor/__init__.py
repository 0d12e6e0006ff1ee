"""The scenario editor and the calculators' pages, drawn from their models' JSON Schema."""
