"""The benchmark of drift. Run its modules from the checkout, with XLING_MIRROR set and `xling fetch all` done."""
