"""The database: its schema, its transactions, and the statements for each subject."""
