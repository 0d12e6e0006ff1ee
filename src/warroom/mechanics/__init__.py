"""What rule sets share: sums with reasons, timed modifiers, edits, the unit store and pointing."""
