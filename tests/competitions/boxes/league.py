"""A box league as tests run it, through the secretary's pages."""

from ratings.competitions.boxes import queries
from ratings.competitions.services import events
from ratings.ledger.actors import HOST
from ratings.matches.services import matches
from ratings.members.services import members
from ratings.models import Event, Member
from ratings.models.matches import with_score
from ratings.scores.parsing import parse
from tests.competitions.organiser import page_of


class League:
    """Its players are called by a letter, such as "A" for "A Player"."""

    def __init__(self, cast, boxes, **settings):
        self.cast = cast
        cast.use_sport("squash")
        self.players = {each: members.add(f"{each} Player", HOST) for each in boxes if each != "/"}
        first = Event(ladder=cast.ladder, name="January boxes", system="boxes", settings=settings)
        events.create(first, HOST)
        pasted = "\n".join("" if each == "/" else f"{each} Player" for each in boxes)
        self.desk().press("do", "preview", pasted=pasted).press("do", "open", pasted=pasted)

    @property
    def event(self):
        return Event.objects.filter(system="boxes").latest("pk")

    def desk(self, path="run/", event=None):
        return page_of(self.cast.admin, f"/admin/ratings/event/{(event or self.event).pk}/{path}")

    def page(self, letter, event=None):
        return page_of(self.players[letter], f"/ladders/main/events/{(event or self.event).pk}/")

    def tables(self, event=None):
        return queries.fresh_tables(events.current(event or self.event))

    def order(self, event=None):
        names = dict(Member.objects.values_list("pk", "name"))
        return "/".join(
            "".join(names[x.player][0] for x in box.lines) for box in self.tables(event)
        )

    def result(self, pair, score="3-0", day=None):
        result = self.cast.result(*(self.players[each] for each in pair), day=day)
        return with_score(result, parse(score), draws=False)

    def play(self, *result, **more):
        return matches.enter(self.cast.ladder, [self.result(*result, **more)], HOST)[0]

    def close(self, **moves):
        typed = {f"box-{self.players[each].pk}": box for each, box in moves.items()}
        return self.desk("close/").press("do", "open", **typed)
