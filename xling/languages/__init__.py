"""The normaliser, the tokeniser and the adapters that find a text's words in a dictionary."""
