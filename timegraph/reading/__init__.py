"""Files as people save them, turned into dated texts. `files.read_paths` is the way in."""
