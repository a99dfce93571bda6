"""The serial adapter, as the window's thread sees it. pyserial is imported only when a port has been chosen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from retro_crib.controls.reports import UNPLUGGED, Message, Problem, Report, Status, label
from retro_crib.controls.router import Router
from retro_crib.controls.serial.inbox import Inbox
from retro_crib.controls.setup import Search, Setup

if TYPE_CHECKING:
    from retro_crib.controls.serial.adapter import Adapter
    from retro_crib.controls.serial.finder import Finder
    from retro_crib.controls.serial.keeper import PortKeeper
    from retro_crib.controls.serial.port import Port

WILD = "The device on {} is sending faster than a hand can move, and is ignored until it stops. Check its cable."


class SerialInput:
    """Passes the adapter's reports to the router, and tells the player when it fails or recovers."""

    def __init__(
        self, router: Router, notify: Callable[[str], None], wake: Callable[[], None], clock: Callable[[], float]
    ) -> None:
        self.working = False
        self.fault = ""
        self._router = router
        self._notify = notify
        self._wake = wake
        self._clock = clock
        self._source = router.add("", "adapter")
        self._adapter: Adapter | None = None
        self._finder: Finder | None = None
        self._last_keeper: PortKeeper[Port] | None = None  # It may hold its port for a moment after it is closed.
        self._inbox = Inbox()
        self._announces_ready = False  # An adapter that simply works at launch needs no notice.

    @property
    def device_kind(self) -> str:
        """What is plugged into the adapter: "mouse", "joystick", or "" if that is not known."""
        return self._adapter.device_kind if self._adapter and self.working else ""

    @property
    def path(self) -> str:
        """The port that the adapter was last found on, or nothing if none is being read."""
        return self._adapter.path if self._adapter else ""

    @property
    def search(self) -> Search | None:
        return self._finder.search if self._finder else None

    @property
    def oldest_unread(self) -> float:
        """The time at which the oldest unread message arrived, or infinity."""
        return self._inbox.oldest_time

    def connect(self, setup: Setup) -> None:
        """Close the port that is open, and open the one that the set-up names, if it names one."""
        self.close()
        self._source.reset(label(setup.port))
        inbox = self._inbox

        def post(message: Message) -> None:
            inbox.put(message, self._clock())
            self._wake()

        if setup.port:
            from retro_crib.controls.serial.adapter import Adapter

            self._adapter = Adapter(setup, post, guess=True, after=self._last_keeper)

    def configure(self, setup: Setup) -> None:
        """Apply a changed set-up. The port stays open if it can, because opening it resets an Arduino."""
        if self._adapter and self._adapter.can_change_to(setup):
            self._adapter.change_to(setup)
        else:
            self._announces_ready = self._finder is None  # A search shows its own result.
            self.connect(setup)

    def find(self, port: str, setup: Setup) -> None:
        """Begin or end a search. An adapter that works goes on meanwhile, unless its own port is to be searched."""
        self._end_search()
        if port:
            from retro_crib.controls.serial.finder import Finder

            # One that does not work might open the port in the middle of the search.
            if port == self.path or not self.working:
                self._disconnect()
            self._finder = Finder(port, self._wake, after=self._last_keeper)
        elif setup.port and not self._adapter:
            self.connect(setup)

    def overhear(self, listener: Callable[[bytes], None] | None) -> None:
        if self._adapter:
            self._adapter.overhear = listener

    def close(self) -> None:
        self._disconnect()
        self._end_search()

    def _end_search(self) -> None:
        if self._finder:
            self._finder.keeper.close()
            self._last_keeper = self._finder.keeper
            self._finder = None

    def _disconnect(self) -> None:
        if self._adapter:
            self._adapter.close()
            self._last_keeper = self._adapter.keeper
            self._adapter = None
        self._router.release(self._source, self._clock())
        self.working = False
        self.fault = ""
        # Each adapter has its own inbox, so that the last messages of the one before are never read.
        self._inbox = Inbox()

    def poll(self) -> None:
        for message, arrived_at in self._inbox.take():
            if isinstance(message, Report):
                self._router.route(self._source, message, arrived_at, kind=self.device_kind)
            elif isinstance(message, Problem):
                self._fail(message.about(self._source.name), arrived_at)
            elif message is Status.GONE:
                self._fail(UNPLUGGED.format(f"The adapter on {self._source.name}"), arrived_at)
            elif message is Status.WILD:
                self._router.release(self._source, arrived_at)
                self._notify(WILD.format(self._source.name))
            elif message is Status.OPEN:
                self._source.name = label(self.path)
                self.fault = ""
            else:
                self._on_working()

    def _on_working(self) -> None:
        self.working = True
        self.fault = ""
        if self._announces_ready:
            self._notify(f"The adapter on {self._source.name} is ready.")

    def _fail(self, fault: str, now: float) -> None:
        self._router.release(self._source, now)
        self.working = False
        self.fault = fault
        self._announces_ready = True
        self._notify(fault)
