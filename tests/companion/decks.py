ROWS = {
    "character": ["Galileo", "Kepler", "Herschel", "Leavitt", "Tereshkova", "Núñez"],
    "situation": ["Launch", "Landing", "Eclipse", "Orbit", "Spacewalk", "Countdown"],
    "place": ["Mars", "Venus", "Titan", "The Moon", "Io", "Ceres"],
    "food": ["Ice", "Tortillas", "Soup", "Tea", "Apples", "Purée"],
}
PLANETS = "row,name\n" + "".join(f"{row},{name}\n" for row, names in ROWS.items() for name in names)
