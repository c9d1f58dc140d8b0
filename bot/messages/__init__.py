"""What the host says, from views of a table to rendered letters."""
