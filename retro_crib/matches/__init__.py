"""Who owns a match, who sits where, and what each screen may see and do. Nothing here draws."""
