"""Lessons: following an error backward through a network, with mental arithmetic."""
