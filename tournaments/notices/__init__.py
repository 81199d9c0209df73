"""Notices in the site, the outbox that mails them, and the iCalendar writer."""
