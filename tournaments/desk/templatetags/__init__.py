"""Tags by which one page of the desk shows a part of another."""
