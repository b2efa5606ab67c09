"""Stat lines, spreadsheets and exports."""

ORC = "Orc: AC 6 [13], HD 1, Att 1 × axe (1d6), ML 6"
PAGE = f"{ORC}\n\nThe cellar is damp.\n\nGiant Rat: AC 7 [12], HD 1/2, Att 1 × bite (1d3)\n"
LONE = "Wight: AC 5, HD 3"


def test_read_needs_no_campaign(run):
    orc = run(["read", ORC, "--json"]).json
    assert (orc["name"], orc["ac"], orc["hd"], orc["morale"]) == ("Orc", 13, "1", 6)
    assert [each["damage"] for each in orc["attacks"]] == ["1d6"]
    assert "ascending 13" in run(["read", ORC]).out


def test_a_page_is_read_alike_from_a_file_a_pipe_or_the_line(run, tmp_path):
    (tmp_path / "my page.txt").write_text(PAGE, encoding="cp1252")
    monsters = run(["read", PAGE, "--json"]).json
    assert [(e["name"], e["morale"]) for e in monsters] == [("Orc", 6), ("Giant Rat", None)]
    assert run('read "my page.txt" --json').json == monsters
    assert run("read --json", piped=PAGE.encode("utf-16")).json == monsters
    assert "no file" in run("read missing.txt", status=1).err


def test_a_lone_armour_class_is_asked_about(run):
    assert "--ac" in run(["read", LONE], status=1).err
    assert run(["read", LONE, "--ac", "descending", "--json"]).json["ac"] == 14
    assert "14" in run(["read", LONE], typed=["d"]).out


def test_stat_lines_are_added_as_one_entry(keep):
    keep("add --stats - --count 2", piped=PAGE.encode())
    assert keep('show "Giant Rat 2" --json').json["ac"] == 12
    keep("undo")
    assert len(keep("show foes --json").json) == 1
    keep(["do", "add", "Grik", "--stats", ORC])
    assert keep("show Grik --json").json["morale"] == 6


def test_a_party_is_imported_whole_or_not_at_all(run, tmp_path):
    run("new keep")
    (tmp_path / "bad.csv").write_text("Name;Class;Level\nAda;Fighter;2\nBo;Wizzerd;1\n")
    assert "row 3" in run("import bad.csv", status=1).err
    assert run("log --json").json == []
    (tmp_path / "good.csv").write_text("Name;Class;Level;HP\nAda;Fighter;2;9\n")
    run("import good.csv")
    assert run("show Ada --json").json["headline"] == "9 HP"


def test_an_export_comes_back_as_the_same_campaign(keep):
    keep("damage Wick 1d4 --spend 1")
    keep("export saved.json")
    state, log = keep("show --json").out, keep("log --json").out
    keep("import saved.json")
    assert keep("show --json --campaign saved.hitdice").out == state
    assert keep("log --json --campaign saved.hitdice").out == log
    assert "already there" in keep("import saved.json --into keep", status=1).err


def test_an_export_writes_over_nothing_unasked(keep, tmp_path):
    (tmp_path / "party.csv").write_text("mine")
    assert "--overwrite" in keep("export party.csv", status=1).err
    assert (tmp_path / "party.csv").read_text() == "mine"
    keep("export party.csv --overwrite")
    assert '"Brakka","fighter",6' in (tmp_path / "party.csv").read_text(encoding="utf-8-sig")
    keep("export keep.hitdice --format json --overwrite", status=1)
    assert "Brakka" in keep("show").out


def test_the_players_report_leaves_out_secrets(keep):
    keep("note the idol is cursed")
    assert "cursed" in keep("export --format md").out
    assert "cursed" not in keep("export --format md --public").out
    assert "1 game" in keep("export --format md --game 2", status=1).err


def test_saved_encounters_are_listed_with_their_odds(run):
    run("new keep")
    run(["add", "--stats", "Mouse: AC 9 [10], HD 1/2, Att 1 × bite (1d2)", "--encounter", "Pantry"])
    assert "Pantry: Mouse" in run("encounters").out
    assert run("show --json").json["creatures"] == []
    run("add Ada --class fighter --level 9 --hp 500")
    assert ">99.9" in run("encounters").out


def test_an_import_reads_abbreviations_and_lists_the_columns_it_did_not_use(keep, tmp_path):
    (tmp_path / "band.csv").write_text(
        "Name,Class,S,I,W,D,C,Ch,Damage,Notes\nKay,M-U,9,12,10,11,10,10,1d8,shy\n"
    )
    assert "no effect on play: Damage." in keep("import band.csv").out
    shown = keep("show Kay").out
    assert "magic-user" in shown
    assert "Str 9  Int 12" in shown


def test_a_correction_may_give_only_the_dice(keep):
    keep("damage Brakka 1d6 --spend 1 --rolls 2,5")
    keep("correct 2 --rolls 2,3")
    assert keep("show Brakka --json").json["headline"] == "light"
    assert "not an action" in keep("correct 9 --rolls 1", status=1).err


def test_an_unclear_sheet_is_asked_about_or_refused_with_the_option(keep, tmp_path):
    (tmp_path / "band.csv").write_text("Name,Class,AC\nKay,Paladin,4\n")
    assert "--read-as AC=descending,Paladin=fighter" in keep("import band.csv", status=1).err
    for options, typed in [("", ["a", ""]), ("--ac ascending --read-as paladin=fighter", None)]:
        keep(f"import band.csv {options}", typed=typed)
        kay = keep("show Kay --json").json
        assert (kay["class"], kay["ac"]) == ("fighter", 4)
        keep("undo")
