"""How results are shown: terminal, JSON, CSV, spreadsheets, figures and pages."""
