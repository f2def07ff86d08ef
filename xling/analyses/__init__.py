"""The public functions. Each loads its inputs, calls the comparators and returns a Result."""
