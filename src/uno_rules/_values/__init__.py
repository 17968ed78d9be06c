"""The frozen values that everything else is made of."""
