"""A measured table. Places and lengths are whole tenths of a millimetre, from the top left."""
