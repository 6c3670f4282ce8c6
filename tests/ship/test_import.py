import pytest


@pytest.fixture
async def party(start_server, new_party, tmp_path):
    """A table, and a folder with a monster that it exported, a broken file and some litter."""
    party = await new_party(start_server(), "nimble", name="Tuesday")
    made = await party.gm.do("creature.create", name="Snark", kind="npc", max_hp=9, armor="none")
    (pack := tmp_path / "pack/monsters").mkdir(parents=True)
    (pack / "snark.json").write_bytes(await party.gm.export(entity=made["creature"]))
    (pack / "cut.json").write_text('{"name": "Boo')
    (pack / ".DS_Store").write_bytes(b"\0")
    return party


async def test_a_folder_is_imported_with_a_line_for_each_bad_file(party, tmp_path):
    lines = party.server.cli("import", tmp_path / "pack").stdout.splitlines()
    assert "Imported 1: 1 monster" in lines
    (skipped,) = (line for line in lines if line.startswith("Skipped"))
    assert "pack/monsters/cut.json" in skipped and "cut off" in skipped
    assert (await party.gm.get("library", q="snark"))["entries"][0]["name"] == "Snark"


async def test_with_several_tables_one_must_be_named(party, new_party, tmp_path):
    await new_party(party.server, "nimble")
    file = tmp_path / "pack/monsters/snark.json"
    assert f"{party.id} (Tuesday)" in party.server.cli("import", file).stderr
    assert party.server.cli("import", file, "--table", "Tuesday").returncode == 0
    assert party.server.cli("import", file, "--token", party.gm.token).returncode == 0
    party.server.kill()
    assert "Is `tablehost serve` running?" in party.server.cli("import", file).stderr
