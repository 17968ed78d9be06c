"""Finding, vetting and calling the variants and editions."""
