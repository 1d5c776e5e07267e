"""Finds ISO 14443A tags on many MFRC522 readers that share one bus.

The Pico runs this very file, so it keeps to the Python that MicroPython accepts.
Nothing here sleeps: the work is done by generators that yield how long to wait.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Protocol, TypeVar

    T = TypeVar("T")
    Waiting = Generator[int, None, T]
    Reading = tuple[str, ...] | None

    class Registers(Protocol):
        def write(self, reader: int, register: int, values: bytes) -> None: ...
        def read(self, reader: int, registers: bytes) -> bytes: ...


CROWDED = "*"
"""Stands among a reader's UIDs when more tags lie there than can be told apart."""

# MFRC522 registers
COMMAND = 0x01
COM_IRQ = 0x04
ERROR = 0x06
FIFO_DATA = 0x09
FIFO_LEVEL = 0x0A
BIT_FRAMING = 0x0D
COLLISION = 0x0E
TX_MODE = 0x12
RX_MODE = 0x13
TX_CONTROL = 0x14
TX_ASK = 0x15
RF_CONFIG = 0x26
TIMER_MODE = 0x2A
TIMER_PRESCALER = 0x2B
TIMER_RELOAD_HIGH = 0x2C
TIMER_RELOAD_LOW = 0x2D
VERSION = 0x37

# Their values
IDLE = b"\x00"
TRANSCEIVE = b"\x0c"
SOFT_RESET = b"\x0f"
CLEAR_ALL_IRQS = b"\x7f"
FLUSH = b"\x80"
FIELD_OFF = b"\x80"
FIELD_ON = b"\x83"
START_SEND = 0x80
IRQ_RECEIVED = 0x20
IRQ_TIMER = 0x01
ERROR_COLLISION = 0x08
ERROR_GARBLED = 0x13  # overflow, parity, protocol
COLLISION_UNKNOWN = 0x20
PRESCALER = 0xA9  # 25 us a tick
TIMEOUT_TICKS = 16  # a reply begins within 300 us; the rest is margin for clones

# The last two are read only to prove that the chip still holds our settings.
STATUS = bytes((COM_IRQ, ERROR, FIFO_LEVEL, TIMER_PRESCALER, TX_CONTROL))

# ISO 14443-3 frames
REQUEST = b"\x26"
WAKE_UP = b"\x52"
HALT = b"\x50\x00"
CASCADE_LEVELS = (0x93, 0x95, 0x97)
SAK_MORE_FOLLOWS = 0x04

POWER_UP_US = 5100
BYTE_US = 85
TURNAROUND_US = 110
TIMEOUT_US = 25 * TIMEOUT_TICKS
RECHECK_US = 100
MOST_RECHECKS = 30
MOST_TAGS = 3
MOST_FIELDS = 6  # what the 3.3 V supply is sized for


class ReaderLost(Exception):
    """The chip is dead, answers noise, or has lost its settings."""


class Garbled(Exception):
    """A tag's answer was missing or failed a check."""


class Crowded(Exception):
    """Several tags answered and could not be told apart."""


def _crc_table() -> "list[int]":
    table = []
    for value in range(256):
        for _ in range(8):
            value = (value >> 1) ^ 0x8408 if value & 1 else value >> 1
        table.append(value)
    return table


_CRC_TABLE = _crc_table()


def with_crc(frame: bytes) -> bytes:
    """Append CRC_A. Computing it here is quicker than asking the chip over the bus."""
    crc = 0x6363
    for byte in frame:
        crc = (crc >> 8) ^ _CRC_TABLE[(crc ^ byte) & 0xFF]
    return frame + bytes((crc & 0xFF, crc >> 8))


class SpiRegisters:
    """The MFRC522's SPI framing, over any way of selecting a reader and moving bytes."""

    def __init__(self, select: "Callable[[int], None]", transfer: "Callable[[bytes], bytes]") -> None:
        self._select = select
        self._transfer = transfer
        self._selected = -1
        self._read_frames: dict[bytes, bytes] = {}

    def write(self, reader: int, register: int, values: bytes) -> None:
        if reader != self._selected:
            self._select(reader)
            self._selected = reader
        self._transfer(bytes((register << 1,)) + values)

    def read(self, reader: int, registers: bytes) -> bytes:
        if reader != self._selected:
            self._select(reader)
            self._selected = reader
        frame = self._read_frames.get(registers)
        if frame is None:
            frame = bytes([0x80 | register << 1 for register in registers]) + b"\x00"
            self._read_frames[registers] = frame
        return self._transfer(frame)[1:]


class Reader:
    """One chip. Its field is on only during a poll, which also resets every tag on it."""

    def __init__(self, bus: "Registers", index: int, gain: int, now_us: "Callable[[], int]") -> None:
        self.version = 0
        self._now_us = now_us
        self._bus = bus
        self._index = index
        self._gain = gain
        self._ready = False
        self._collided = False
        self._transceiving = False

    def poll(self) -> "Waiting[Reading]":
        bus, index = self._bus, self._index
        found: list[str] = []
        try:
            if not self._ready:
                self._set_up()
            bus.write(index, TX_CONTROL, FIELD_ON)
            powered_us = self._now_us() + POWER_UP_US
            self._load(WAKE_UP)  # while the tags power up, this costs no time
            yield powered_us - self._now_us()
            yield from self._collect(found)
        except ReaderLost:
            # The next sweep sets it up again, by when the reset is long over.
            self._ready = False
            bus.write(index, COMMAND, SOFT_RESET)
            return None
        except Crowded:
            found.append(CROWDED)
            self._abandon_exchange()
        except Garbled:
            self._abandon_exchange()
        bus.write(index, TX_CONTROL, FIELD_OFF)
        self._transceiving = False
        return tuple(found)

    def switch_off(self) -> None:
        self._bus.write(self._index, TX_CONTROL, FIELD_OFF)

    def _set_up(self) -> None:
        self._abandon_exchange()
        for register, value in (
            (TX_MODE, 0x00),
            (RX_MODE, 0x00),
            (TX_ASK, 0x40),  # 100% modulation
            (RF_CONFIG, 0x08 | self._gain << 4),
            (TIMER_MODE, 0x80),  # start by itself after each frame
            (TIMER_PRESCALER, PRESCALER),
            (TIMER_RELOAD_HIGH, 0),
            (TIMER_RELOAD_LOW, TIMEOUT_TICKS - 1),
        ):
            self._bus.write(self._index, register, bytes((value,)))
        # Clones report all sorts of versions, so health is judged by reading back what was written.
        echo = self._bus.read(self._index, bytes((TIMER_PRESCALER, TIMER_RELOAD_LOW, TX_ASK, VERSION)))
        if echo[:3] != bytes((PRESCALER, TIMEOUT_TICKS - 1, 0x40)):
            raise ReaderLost
        self.version = echo[3]
        self._ready = True

    def _abandon_exchange(self) -> None:
        self._transceiving = False
        self._bus.write(self._index, COMMAND, IDLE)
        self._bus.write(self._index, FIFO_LEVEL, FLUSH)

    def _collect(self, found: "list[str]") -> "Waiting[None]":
        while (yield from self._send(1, 7, 0, 2)) is not None:
            if len(found) == MOST_TAGS:
                raise Crowded
            self._collided = False
            uid = yield from self._select_tag()
            if uid not in found:
                found.append(uid)
            elif self._collided:
                raise Crowded
            if not self._collided:
                return
            # Another tag is there. Silence this one and ask again.
            yield from self._exchange(with_crc(HALT), 0, 0, 0)
            self._load(REQUEST)

    def _select_tag(self) -> "Waiting[str]":
        uid = b""
        for level in CASCADE_LEVELS:
            part = yield from self._uid_part(level)
            answer = yield from self._exchange(with_crc(bytes((level, 0x70)) + part), 0, 0, 3)
            if answer is None or len(answer[0]) != 3 or with_crc(answer[0][:1]) != answer[0]:
                raise Crowded if self._collided else Garbled
            # Only SAK says whether more follows: a 4-byte UID may itself begin with 0x88.
            if not answer[0][0] & SAK_MORE_FOLLOWS:
                return (uid + part[:4]).hex().upper()
            uid += part[1:4]
        raise Garbled

    def _uid_part(self, level: int) -> "Waiting[bytes]":
        """Four UID bytes and their check byte, from one tag."""
        answer = yield from self._exchange(bytes((level, 0x20)), 0, 0, 5)
        if answer is None:
            raise Garbled
        part, collided = answer
        if collided:
            self._collided = True
            part = yield from self._break_tie(level, part)
        if len(part) != 5 or part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
            raise Crowded if collided else Garbled
        return part

    def _break_tie(self, level: int, mixed: bytes) -> "Waiting[bytes]":
        """Ask again, for only the tag that has a 1 where the answers first differed."""
        position = self._bus.read(self._index, bytes((COLLISION,)))[0]
        if position & COLLISION_UNKNOWN:
            raise Crowded
        bits = position & 0x1F or 32
        whole, extra = divmod(bits, 8)
        prefix = int.from_bytes(mixed[:4], "little") & ((1 << bits) - 1) | 1 << (bits - 1)
        known = prefix.to_bytes(5, "little")
        frame = bytes((level, 0x20 + (whole << 4) + extra)) + known[: (bits + 7) // 8]
        answer = yield from self._exchange(frame, extra, extra, 5 - whole)
        # Drivers disagree on how the chip counts a second collision, so none is trusted.
        if answer is None or answer[1] or not answer[0]:
            raise Crowded
        rest = answer[0]
        return known[:whole] + bytes((known[whole] | rest[0] >> extra << extra,)) + rest[1:]

    def _exchange(
        self, frame: bytes, last_bits: int, align: int, reply_length: int
    ) -> "Waiting[tuple[bytes, bool] | None]":
        """Send a frame. Gives the reply and whether tags collided in it, or None for silence."""
        self._load(frame)
        return self._send(len(frame), last_bits, align, reply_length)

    def _load(self, frame: bytes) -> None:
        bus, index = self._bus, self._index
        # The datasheet makes StartSend a trigger, but the drivers proven on real chips all lower it.
        bus.write(index, BIT_FRAMING, b"\x00")
        bus.write(index, COM_IRQ, CLEAR_ALL_IRQS)
        bus.write(index, FIFO_DATA, frame)
        if not self._transceiving:  # after a reply, the command is ready for the next frame
            bus.write(index, COMMAND, TRANSCEIVE)
            self._transceiving = True

    def _send(
        self, length: int, last_bits: int, align: int, reply_length: int
    ) -> "Waiting[tuple[bytes, bool] | None]":
        bus, index = self._bus, self._index
        bus.write(index, BIT_FRAMING, bytes((START_SEND | align << 4 | last_bits,)))
        yield length * BYTE_US + max(TURNAROUND_US + reply_length * BYTE_US, TIMEOUT_US)
        for _ in range(MOST_RECHECKS):
            irq, error, level, prescaler, field = bus.read(index, STATUS)
            if prescaler != PRESCALER or field != FIELD_ON[0]:
                break
            if irq & IRQ_RECEIVED:
                collided = bool(error & ERROR_COLLISION)
                if not 0 < level <= 5 or (error & ERROR_GARBLED and not collided):
                    raise Garbled
                return bus.read(index, bytes((FIFO_DATA,)) * level), collided
            if irq & IRQ_TIMER:
                bus.write(index, COMMAND, IDLE)  # a timeout leaves the receiver listening
                self._transceiving = False
                return None
            yield RECHECK_US
        raise ReaderLost


class Scanner:
    """Polls every reader once a sweep, many at a time but never two neighbours together."""

    def __init__(
        self, bus: "Registers", neighbours: "Sequence[int]", now_us: "Callable[[], int]", gain: int = 4
    ) -> None:
        self.readers = [Reader(bus, index, gain, now_us) for index in range(len(neighbours))]
        self._neighbours = neighbours
        self._now_us = now_us
        self._order = _spread_out(neighbours)

    def sweep(self, yield_when_late: bool = False) -> "Waiting[list[Reading]]":
        """Yields the moments at which to be resumed, and returns one reading for each reader.

        A slow processor is always late, and needs `yield_when_late` to do anything else meanwhile.
        """
        readings: list[Reading] = [None] * len(self.readers)
        waiting = list(self._order)
        polls: dict[int, Waiting[Reading]] = {}
        due: list[tuple[int, int]] = []
        fields = self._start_polls(waiting, polls, due, 0)
        while due:
            due.sort()
            moment, index = due.pop(0)
            if yield_when_late:
                yield moment
            while self._now_us() < moment:
                yield moment
            try:
                wait = next(polls[index])
                due.append((self._now_us() + wait, index))
            except StopIteration as finished:
                readings[index] = finished.value
                del polls[index]
                fields = self._start_polls(waiting, polls, due, fields ^ 1 << index)
        return readings

    def switch_off(self) -> None:
        for reader in self.readers:
            reader.switch_off()

    def _start_polls(
        self,
        waiting: "list[int]",
        polls: "dict[int, Waiting[Reading]]",
        due: "list[tuple[int, int]]",
        fields: int,
    ) -> int:
        passed_over = 0  # nobody overtakes a waiting neighbour, which would hold up all behind it
        for index in tuple(waiting):
            if len(polls) == MOST_FIELDS:
                break
            if (fields | passed_over) & self._neighbours[index]:
                passed_over |= 1 << index
            else:
                waiting.remove(index)
                polls[index] = self.readers[index].poll()
                due.append((0, index))
                fields |= 1 << index
        return fields


def _spread_out(neighbours: "Sequence[int]") -> "list[int]":
    """The readers, ordered as groups in which none is another's neighbour."""
    order: list[int] = []
    while len(order) < len(neighbours):
        group = 0
        for index, mask in enumerate(neighbours):
            if index not in order and not group & mask:
                order.append(index)
                group |= 1 << index
    return order
