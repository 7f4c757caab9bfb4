"""The GraphQL API: the schema's `types`, the `helpers` that declare them, and the `engine` that runs operations."""
