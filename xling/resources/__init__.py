"""Catalogues, fetching, and reading tables and documents."""
