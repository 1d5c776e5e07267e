"""Drawing for the 128 x 64 OLED."""
