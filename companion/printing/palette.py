"""Colours. Each one has a shape, a number or a name beside it, for printers that have only black."""

INK, GREY, FAINT, WHITE = "#22252b", "#666d79", "#aab0ba", "#ffffff"
BLUE, RED = "#2563a8", "#b8402e"
TOKEN_COLOURS = {"character": BLUE, "situation": RED, "place": "#2f7a4a", "food": "#a8700a"}


def tint(colour: str, strength: float = 0.09) -> str:
    """Mixed with white."""
    channels = (round(255 - (255 - channel) * strength) for channel in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"
