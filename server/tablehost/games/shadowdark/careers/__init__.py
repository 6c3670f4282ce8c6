"""What becomes of a character at the table: being rolled up, converted, played and levelled."""
