"""A second screen: offering one, and being one."""
