"""The arithmetic of every comparison. Nothing here reads files, prints or plots."""
