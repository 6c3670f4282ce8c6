"""Initiative, dying, morale and the torch."""

from tests.support.checks import eventually, texts


def test_initiative_runs_high_to_low_with_ties_to_pcs_and_then_to_the_first_added(t):
    t.foe("First"), t.foe("Second"), t.foe("Quick", modifiers={"dex": 3}), t.pc()
    t.do(t.gm, "combat.start", faces=[10] * 4)

    assert t.order() == ["Quick", "Wren", "First", "Second"]


def test_monsters_may_share_one_roll_with_their_best_dex(t):
    t.do(t.gm, "settings.change", set={"group_initiative": True})
    slow, quick = t.foe(modifiers={"dex": -1}), t.foe("Quick", modifiers={"dex": 2})
    t.foe("Lurker", hidden=True, modifiers={"dex": 9})
    t.do(t.gm, "combat.start", faces=[10])
    assert [t.creature(id)["initiative"] for id in (slow, quick)] == [12, 12]

    t.do(t.gm, "initiative.roll", creature=slow, faces=[3])
    assert [t.creature(id)["initiative"] for id in (slow, quick)] == [5, 5]


def test_the_dead_are_skipped(t):
    t.foe("A"), (b := t.foe("B")), t.foe("C")
    t.do(t.gm, "combat.start", faces=[15, 10, 5])
    t.hit(b, -99)
    t.do(t.gm, "combat.next")

    assert (t.acting(), t.creature(b)["conditions"]) == ("C", ["dead"])


def dying(t, con, face):
    t.foe()
    pc = t.pc(scores={"con": con})
    t.do(t.gm, "combat.start", faces=[20, 1])
    return pc, t.hit(pc, -99, face)


def test_the_death_timer_runs_down_on_each_of_the_pcs_turns(t):
    pc, _ = dying(t, 12, 1)
    assert t.creature(pc, t.player)["death_timer"] == 2
    t.do(t.gm, "combat.next", faces=[19])
    assert t.creature(pc)["death_timer"] == 1
    t.do(t.gm, "combat.next")
    t.do(t.gm, "combat.next", faces=[19])
    t.hit(pc, 5)

    assert (t.creature(pc)["conditions"], t.creature(pc)["hp"]) == (["dead"], 0)


def test_a_twenty_on_the_death_roll_rises_with_one_hit_point(t):
    pc, _ = dying(t, 3, 1)
    assert t.creature(pc)["death_timer"] == 1
    t.do(t.gm, "combat.next", faces=[20])

    assert (t.creature(pc)["hp"], t.creature(pc)["conditions"]) == (1, [])


def test_healing_and_undo_both_end_dying(t):
    pc, card = dying(t, 10, 3)
    t.do(t.gm, "card.undo", card=card)
    assert (t.creature(pc)["hp"], t.creature(pc)["conditions"]) == (8, [])
    t.do(t.gm, "creature.edit", creature=pc, set={"hp": 0}, faces=[4])
    assert t.creature(pc)["death_timer"] == 4
    t.hit(pc, 2)

    assert "death_timer" not in t.creature(pc)


def test_an_ally_stabilizes_on_a_dc_15_int_check(t):
    pc, _ = dying(t, 10, 3)
    ally = t.pc("Ash", scores={"int": 14})
    for face, state in ((12, "dying"), (13, "stable")):
        t.do(t.player, "death.stabilize", creature=ally, target=pc, faces=[face])
        assert t.creature(pc)["conditions"] == [state]


def test_a_setting_keeps_the_timer_for_the_gm(t):
    t.do(t.gm, "settings.change", set={"secret_death_timers": True})
    pc, _ = dying(t, 10, 3)

    assert t.creature(pc)["death_timer"] == 3
    assert 'death_timer"' not in str(t.frames(t.player)).replace("'", '"')
    assert [b"timer" in t.export(member, pc).data for member in (t.gm, t.player)] == [True, False]


def wavering(t):
    return [offer for offer in t.offers(t.gm) if offer["name"] == "morale.check"]


def test_a_group_at_half_its_number_checks_morale_once_and_a_failure_flees(t):
    group = t.do(t.gm, "creature.spawn", entry="starter-bone-picker", count=4)["creatures"]
    t.hit(group[0], -99)
    assert not wavering(t)
    t.hit(group[1], -99)
    t.do(t.gm, "creature.remove", creatures=group[:2])
    assert len(wavering(t)) == 2
    t.do(t.gm, "morale.check", creatures=group[2:], faces=[15, 16])

    assert [t.creature(id, t.player)["conditions"] for id in group[2:]] == [["fleeing"], []]
    assert not wavering(t)


def test_a_lone_enemy_wavers_at_half_its_hit_points(t):
    t.hit(foe := t.foe(), -4)
    assert not wavering(t)
    card = t.hit(foe, -1)
    assert wavering(t)
    t.do(t.gm, "card.undo", card=card)
    assert not wavering(t)


def torch(t, member):
    return t.view(member)["table"]["torch"]


def test_a_torch_burns_an_hour_less_its_pauses_and_warns_at_ten_minutes(t):
    t.do(t.player, "torch.light")
    assert torch(t, t.player)["ends"] == torch(t, t.gm)["ends"] == t.now + 3600
    t.advance(600)
    t.do(t.gm, "torch.pause")
    t.advance(9999)
    assert torch(t, t.player)["paused_with"] == 3000
    t.do(t.gm, "torch.resume")
    t.advance(2399)
    assert len(texts(t.view(t.player))) == 1
    t.advance(1)
    assert "Ten minutes" in texts(t.view(t.player))[-1]
    t.advance(600)
    assert not torch(t, t.player)["lit"]


def test_a_hidden_torch_tells_players_only_that_there_is_light(t):
    t.do(t.gm, "torch.hide")
    t.do(t.gm, "torch.light")
    before = len(t.frames(t.player))
    for command in ("torch.pause", "torch.resume"):
        t.do(t.gm, command)
    t.advance(3599)

    assert torch(t, t.player).keys() == {"lit", "hidden", "offers"}
    assert len(t.frames(t.player)) == before
    assert t.refused(t.gm, "torch.burn_out").code == "not_allowed"


async def test_the_torch_survives_a_restart(start_server, new_party):
    server = start_server()
    party = await new_party(server, "shadowdark")
    await party.gm.do("torch.light")
    before = (await party.player.view())["table"]["torch"]
    server.restart()

    assert before["ends"]
    assert (await party.player.view())["table"]["torch"] == before


async def test_a_torch_burns_on_through_a_killed_server(start_server, new_party):
    server = start_server()
    party = await new_party(server, "shadowdark")
    await party.gm.do("torch.light", seconds=602)
    ends = (await party.player.view())["table"]["torch"]["ends"]

    server.restart()

    async def warnings():
        return [text for text in texts(await party.player.view()) if "Ten minutes" in text]

    assert len(await eventually(warnings)) == 1
    assert (await party.player.view())["table"]["torch"]["ends"] == ends
