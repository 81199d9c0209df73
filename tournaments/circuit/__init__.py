"""What goes on between tournaments: schedules, ladders and series."""
