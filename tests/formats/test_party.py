"""Party spreadsheets as people save them, and CSV that is safe to open."""

import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitdice.errors import Refused
from hitdice.formats.party.rows import read_party
from hitdice.formats.party.unclear_words import Readings, Unclear
from hitdice.formats.spreadsheet import read_sheets, write_csv

GRID = [
    ["Name", "Class", "Level", "STR", "HP", "AC", "Gold"],
    ["Zoë", "Cleric", 3, 9, 14, 15, 12.5],
    ["Ulf", "Thief", 1, 16, 4, 12, 1200],
]
PARTY = [
    {"name": "Zoë", "class": "Cleric", "level": 3, "strength": 9, "hp": 14, "ac": 15, "cp": 1250},
    {"name": "Ulf", "class": "Thief", "level": 1, "strength": 16, "hp": 4, "ac": 12, "cp": 120000},
]


def joined(grid, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in grid)


def rows_of(data, sheet="", **given):
    data, readings = data.encode() if isinstance(data, str) else data, Readings(given.items())
    rows, _ = read_party(data, "party", readings, sheet)
    readings.check()
    return rows


def party(data, **options):
    rows = [dict(row.values) for row in rows_of(data, **options)]
    for row in rows:
        row["cp"] = sum(n * {"gp": 100, "sp": 10}[coin] for coin, n in row.pop("coin", ()))
    return rows


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def xlsx(sheets, stray=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    listed = links = ""
    parts = {
        "_rels/.rels": '<Relationships><Relationship Id="w" Target="xl/workbook.xml" Type="http://'
        'schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>'
        "</Relationships>"
    }
    for n, (name, grid) in enumerate(sheets.items(), 1):
        listed += f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>'
        links += f'<Relationship Id="s{n}" Type="a/worksheet" Target="worksheets/{n}.xml"/>'
        rows = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in grid) + stray
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts)


def ods(grid, last_cell="<table:table-cell/>"):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in grid
    )
    # LibreOffice pads a formatted sheet with a million empty rows.
    rows += f'<table:table-row table:number-rows-repeated="1048000">{last_cell}</table:table-row>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<d><table:table table:name="Sheet1">{rows}</table:table></d>',
        }
    )


CLEAN = joined(GRID)
LOOT = [["Name", "GP"], ["Idol", 300]]
SAVED = {
    "csv": CLEAN,
    "tsv": joined(GRID, "\t"),
    "spaces after commas": joined(GRID, ", "),
    "semicolons": joined(GRID, ";").replace("12.5", "12,5").replace("1200", "1.200"),
    "separator hint": "sep=;\n" + joined(GRID, ";"),
    "Excel UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel Unicode text": joined(GRID, "\t").encode("utf-16"),
    "Windows": CLEAN.encode("cp1252"),
    "loose accent": CLEAN.replace("ë", "e\u0308"),
    "title, blanks and total": f"Our party, year 2\n\n{CLEAN},,,,,,\nTotal,,,,18,,1212.5\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "long headings": CLEAN.replace("STR,HP", "Strength,Hit Points").replace("Name", "character"),
    "typed cells": CLEAN.replace(",3,9,", ",3rd,9 (+0),").replace("12.5", "12 gp 5 sp"),
    "both ACs": CLEAN.replace(",15,", ",4 [15],"),
    "descending": CLEAN.replace("AC", "DAC").replace(",15,", ",4,").replace(",12,", ",7,"),
    "a column each": joined(zip(*GRID, strict=True)),
    "xlsx": xlsx({"Loot": LOOT, "Sheet2": [["The Keep"], [], *GRID]}),
    "xlsx with a past party": xlsx({"Dead": [GRID[0], ["Odo", "Elf", 1]], "Party": GRID}),
    "ods": ods(GRID),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved_the_party_is_the_same(how):
    assert party(SAVED[how]) == PARTY


def test_other_columns_are_kept_as_notes():
    [row] = rows_of("Name,Character,HP,Armour,THAC0,Quirk\nSam,Ulf,3/7,chain + shield,17,hums")
    assert [row.values[each] for each in ("name", "hp", "max_hp", "attack")] == ["Ulf", 3, 7, 2]
    assert row.notes == ["Name: Sam", "Quirk: hums"]


def test_a_low_ac_is_asked_about():
    sheet = "Name,AC\nUlf,7\nOdo,4"
    with pytest.raises(Unclear, match="--read-as AC=descending"):
        party(sheet)
    assert [row["ac"] for row in party(sheet, ac="descending")] == [12, 15]


def test_a_sheet_can_be_chosen():
    book = xlsx({"Monday": GRID[:2], "Friday": GRID[::2]})
    with pytest.raises(Refused, match=r"several sheets \(Monday, Friday\)"):
        party(book)
    assert party(book, sheet="friday") == PARTY[1:]


FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
ERROR_ROW = '<row><c t="str"><v>Odo</v></c><c/><c t="e"><v>#REF!</v></c></row>'
FILLED = '<table:table-cell office:value-type="float" office:value="1"/>'
REFUSED = {
    r"row 5 \(Ulf\): STR cannot be 'strong'": "Title\n\n" + CLEAN.replace("16", "strong"),
    r"row 2 \(Zoë\): HP .* date": CLEAN.replace("14", "07-Sep"),
    "row 3: the name is missing": CLEAN.replace("Ulf", ""),
    r"row 3 \(ZOË\): .* already in party, row 2": CLEAN.replace("Ulf", "ZOË"),
    "over the maximum": "Name,HP\nUlf,9/4",
    "same thing": "Name,Str,Strength\nUlf,9,10",
    "line 2: .* quotation mark": CLEAN.replace("Zoë", '"Zoë'),
    "no characters": "",
    "not plain text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\x81",
    "old .xls": b"\xd0\xcf\x11\xe0" + bytes(99),
    "damaged": xlsx({"Party": GRID})[:-40],
    "not an xlsx": zipped({"word/document.xml": "<document/>"}),
    "500 characters": "Name\n" + "".join(f"Ulf {n}\n" for n in range(501)),
    "line 2: a cell is over": "Name\n" + "a" * 200_000,
    "row 4 .*: Level cannot be '#ref!'": xlsx({"Party": GRID}, stray=ERROR_ROW),
    "5 MB": b"a" * 5_000_001,
    "5,000 rows": xlsx({"Party": GRID}, stray=FAR_CELL),
    "256 columns": ods(GRID, FILLED),
    "20 MB unpacked": zipped({"content.xml": " " * 20_000_001}),
}


@pytest.mark.parametrize("says", REFUSED)
def test_a_refusal_names_the_cause(says):
    with pytest.raises(Refused, match=says):
        party(REFUSED[says])


def test_exported_text_never_runs_as_a_formula():
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "-3", -3, "Ulf"]
    [_, row] = csv.reader(io.StringIO(write_csv(["Name"], [cells])))
    assert row == ["'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "' =1", "'\t=1", "-3", "-3", "Ulf"]


@given(st.text("=+-@'\",;\t\n aé1", min_size=1).filter(lambda text: text == text.strip()))
def test_exported_text_comes_back_whole(text):
    data = write_csv(["Name", "Notes"], [["Ulf", text]]).encode("utf-8-sig")
    assert read_sheets(data, "party.csv")[0].rows == [["Name", "Notes"], ["Ulf", text]]


@given(st.sampled_from(["csv", "xlsx", "ods"]), st.integers(0, 900), st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_gives_named_characters(how, at, junk):
    data = SAVED[how].encode() if how == "csv" else SAVED[how]
    at %= len(data)
    try:
        rows = rows_of(data[:at] + junk + data[at + len(junk) :])
    except Refused:
        return
    assert rows and all(row.name for row in rows)


def test_columns_of_saves_are_not_scores():
    [kay] = rows_of("Name,Dex,D,W,P,B,S\nKay,9,12,13,14,15,16\n")
    assert (kay.values, kay.unread) == ({"name": "Kay", "dexterity": 9}, list("DWPBS"))
