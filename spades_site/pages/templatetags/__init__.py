"""Tags by which one page shows a part of another."""
