"""Each command is a module with SUMMARY, EXAMPLE, add_arguments(parser) and run(args)."""
