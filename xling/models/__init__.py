"""Neural models, behind the 'models' extra."""
