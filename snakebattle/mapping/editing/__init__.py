"""The map editor without its screen: the open file, the drawing, the pen, and backups of unsaved work."""
