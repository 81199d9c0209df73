"""The public pages of ladders, series and schedules."""
