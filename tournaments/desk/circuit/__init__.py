"""The organizer's pages for schedules, ladders and series."""
