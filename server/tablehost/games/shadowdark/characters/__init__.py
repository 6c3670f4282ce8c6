"""PCs who are stored as the choices that made them. `deriving` makes the sheet for the rest."""
