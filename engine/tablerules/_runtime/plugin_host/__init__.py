"""Running a plugin's steps, phases and functions against the slots."""
