"""Crawling, as a module."""

from tablehost.games.shadowdark import torch
from tablehost.games.shadowdark.crawling import camp, darkness, lights, rounds, treasure, wandering
from tablehost.games.shadowdark.crawling.model import CAMP, CRAWL, PLACES
from tablehost.games.shadowdark.flames import FLAMES
from tablehost.kit import Module
from tablehost.kit.modules import TABLETOP

MODULE = Module(
    "shadowdark crawling",
    needs=(TABLETOP,),
    collections=(
        torch.TORCH.shown_by(torch.show_torch),
        FLAMES.shown_by(lights.show_flame),
        CRAWL.shown_by(rounds.show_crawl),
        CAMP.shown_by(camp.show_camp),
        PLACES.unshown(),
    ),
    commands=(
        *torch.COMMANDS,
        *(lights.Kindle, lights.Pass, lights.Drop, lights.Snuff, lights.SetSenses),
        *(rounds.Describe, rounds.Start, rounds.Next, rounds.NextRound, rounds.PassTime, rounds.End),
        *(wandering.Check, wandering.Meet, wandering.Talk),
        *(camp.Begin, camp.Sleep, camp.Interrupt, camp.Abandon),
        treasure.FindTreasure,
        darkness.Answer,
    ),
    queries=(wandering.Tables,),
    cards=(wandering.WanderingCard,),
    after=(
        camp.watch_the_camp,
        lights.tend_the_lights,
        darkness.give_dark_vision,
        rounds.forget_deleted_scenes,
    ),
    replaces=(lights.SetSenses, darkness.Answer),
)
