"""The outbox, and an organizer's announcements."""
