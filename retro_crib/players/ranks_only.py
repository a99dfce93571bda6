"""Classic positions whose suits are made up, because the cards were written as ranks alone."""

from dataclasses import dataclass, fields

from retro_crib.rules.views import ClassicView


@dataclass(frozen=True, kw_only=True)
class RanksOnlyView(ClassicView):
    """A view whose suits must not sway the judge. It counts no flush, and takes nobs at its mean."""

    @staticmethod
    def of(view: ClassicView) -> "RanksOnlyView":
        return RanksOnlyView(**{field.name: getattr(view, field.name) for field in fields(view)})


def has_suits(view: ClassicView) -> bool:
    return not isinstance(view, RanksOnlyView)
