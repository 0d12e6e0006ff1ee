"""Pages for armies of regiments: their library, their battles, and each rule set's preview."""
