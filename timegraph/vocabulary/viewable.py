"""Lets a result show itself in a notebook without knowing how."""


class Viewable:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from timegraph.views import render  # the one import that runs against the flow

        return render(self)
