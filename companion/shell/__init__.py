"""The OLED's menus, and who has the screen and the buttons."""
