"""The firmware. It keeps to the Python that MicroPython accepts, and is handed the modules it drives."""
