"""What a tour of the screens is given, and what it yields."""

from collections.abc import Callable

from tools.verify.rig import Rig

Shot = tuple[str, Rig]  # A name, and the rig while that is on its screen.
NewRig = Callable[..., Rig]
