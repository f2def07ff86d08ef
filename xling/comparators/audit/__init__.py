"""Whether dictionaries agree, and what is wrong with one."""
