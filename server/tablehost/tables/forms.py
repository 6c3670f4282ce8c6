"""The ways an entity looks, and who sees each.

A `show` runs against a viewer that notes which questions were asked. Its result is shared by everyone who
would answer them alike: a monster is shown twice, for the GMs and for the rest, however many people watch.
"""

from tablehost.kit import Viewer

Trait = str | int
"""What a `show` can ask about: a member's id, or one of these."""
_PLAYS, _BRIEF = 1, 2


class Form(Viewer):
    """One way an entity looks. While `show` runs it stands in for the viewer."""

    __slots__ = ("denied", "digest", "granted", "text")

    def __init__(self, viewer: Viewer) -> None:
        self._id = viewer._id
        self._role = viewer._role
        self._brief = viewer._brief
        self.is_gm = viewer.is_gm
        self.granted: tuple[Trait, ...] = ()
        self.denied: tuple[Trait, ...] = ()
        self.text: bytes | None = None
        self.digest: int | None = None
        """None if the entity is hidden."""

    @property
    def shared(self) -> bool:
        return not (self.is_gm or self._id in self.granted)

    @property
    def id(self) -> str:
        self._note(self._id, True)
        return self._id

    @property
    def plays(self) -> bool:
        return self._note(_PLAYS, self._role != "spectator")

    @property
    def brief(self) -> bool:
        return self._note(_BRIEF, self._brief)

    def is_(self, member: str | None) -> bool:
        return member is not None and self._note(member, member == self._id)

    def _note(self, trait: Trait, answer: bool) -> bool:
        if answer and trait not in self.granted:
            self.granted += (trait,)
        elif not answer and trait not in self.denied:
            self.denied += (trait,)
        return answer


class Crowd:
    """Viewers, each as the bit of their place in the list, so that a group of them is one number."""

    def __init__(self, viewers: list[Viewer]) -> None:
        self.viewers = viewers
        self.everyone = (1 << len(viewers)) - 1
        self._gms = sum(viewer.is_gm << place for place, viewer in enumerate(viewers))
        self._having: dict[Trait, int] = {}
        for place, viewer in enumerate(viewers):
            traits: list[Trait] = [viewer.id, *[_PLAYS] * viewer.plays, *[_BRIEF] * viewer.brief]
            for trait in traits:
                self._having[trait] = self._having.get(trait, 0) | 1 << place

    def seeing(self, form: Form) -> int:
        group = self._gms if form.is_gm else self.everyone - self._gms
        for trait in form.granted:
            group &= self._having.get(trait, 0)
        for trait in form.denied:
            group &= ~self._having.get(trait, 0)
        return group
