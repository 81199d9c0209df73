"""Keeping a club civil: the queue of reports, sanctions, and seats that share a device."""
