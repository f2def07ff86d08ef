"""From files, folders, streams and tables of any size to bags of words, in bounded memory."""
