"""The screens that lead to a table: title, options, controls, files and help."""
