"""wordle-golf-reader, on files of each kind. test_import_layout.c has the layouts of tables."""

import io
import json
import subprocess
import zipfile
from types import SimpleNamespace
from xml.sax.saxutils import escape

import pytest

from harness import BUILD

SCORES = {("Ada", 1298, 5), ("Jürgen", 1298, 7), ("Ada", 1299, 3)}
CSV = 'name,puzzle,score\nAda,"1,298",5\nJürgen,"1,298",X\nAda,"1,299",3\n'


def share(puzzle, score):
    rows = ["🟨⬛⬛⬛⬛"] * min(score - 1, 6) + ["🟩🟩🟩🟩🟩"] * (score < 7)
    return f"Wordle {puzzle:,} {'X' if score == 7 else score}/6\n\n" + "\n".join(rows)


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return out.getvalue()


def workbook(tabs, properties=""):
    """Text goes in the shared table, as Excel puts it."""
    strings = []

    def cell(reference, value):
        if isinstance(value, str):
            strings.append(f"<si><r><t>{escape(value)}</t></r><rPh><t>a reading</t></rPh></si>")
            return f'<c r="{reference}" t="s"><v>{len(strings) - 1}</v></c>'
        return "" if value is None else f'<c r="{reference}"><f>A1+1</f><v>{value}</v></c>'

    files = {f"xl/worksheets/{name}.xml": "<worksheet><sheetData>" + "".join(
        f'<row r="{row}">' + "".join(cell(f"{at}{row}", each) for at, each in zip("BCDEF", cells))
        + "</row>" for row, cells in enumerate(rows, 2)) + "</sheetData></worksheet>"
        for name, rows in tabs.items()}
    return zipped({
        **files,
        "xl/sharedStrings.xml": f"<sst>{''.join(strings)}</sst>",
        "xl/workbook.xml": f"<workbook><workbookPr {properties}/><sheets>" + "".join(
            f'<sheet name="{name}" r:id="r{name}"/>' for name in tabs) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>" + "".join(
            f'<Relationship Id="r{name}" Target="worksheets/{name}.xml"/>' for name in tabs)
        + "</Relationships>"})


def slack_export(**channels):
    users = {"Ada": "U1", "Jürgen": "U2"}
    return {"users.json": json.dumps([{"id": id, "name": "x", "profile": {"display_name": name}}
                                      for name, id in users.items()])} | {
        f"{channel}/2025-01-07.json": json.dumps(
            [{"user": users[name], "ts": "1736280000.000100", "text": share(*rest),
              "blocks": [{"user": "U9", "text": share(1200, 1)}]} for name, *rest in sorted(scores)]
            + [{"user": "U3", "bot_id": "B1", "text": share(1298, 1)},
               {"user": "U1", "text": "cut short \ud83d"}])
        for channel, scores in channels.items()}


@pytest.fixture
def read(tmp_path):
    def read(contents, *options):
        path = tmp_path / "file"
        if contents is not None:
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        done = subprocess.run(["sh", "-c", 'exec "$@" <"$0"', path, BUILD / "wordle-golf-reader",
                               "--today", "2000", *options], capture_output=True, check=True)
        lines = [line.split("\t") for line in done.stdout.decode().split("\n")]

        def tagged(tag):
            return [line[1:] for line in lines if line[0] == tag]

        return SimpleNamespace(
            kind=lines[0][0], text=lines[0][-1], players=tagged("player"),
            choices=[value for value, _ in tagged("choice")],
            skipped=[text for _, text in tagged("skipped")],
            scores={(tagged("player")[int(player)][0], int(day), int(score))
                    for player, game, day, score, _ in tagged("score") if game == "wordle"})
    return read


def records():
    return [{"name": name, "user": {"id": 2**64 + len(name)}, "puzzle": puzzle, "guesses": score,
             "rows": ["crane"]} for name, puzzle, score in sorted(SCORES)]


def whatsapp():
    return "".join(f"07/01/2025, 09:10 - {name}: {share(*rest)}\n"
                   for name, *rest in sorted(SCORES))


@pytest.mark.parametrize("contents", [
    pytest.param(CSV.encode("utf-8-sig"), id="byte-order-mark"),
    pytest.param(CSV.encode("utf-16"), id="utf-16"),
    pytest.param(CSV.replace("\n", "\r"), id="old-mac"),
    pytest.param(CSV + "JU\u0308RGEN,1299,\n", id="decomposed"),
    pytest.param("Spieler;Datum;Ergebnis\r\nAda;2025-01-07;5\r\nJürgen;2025-01-07;X\r\n"
                 "Ada;2025-01-08;3,0\r\n".encode("latin-1"), id="latin-1"),
    pytest.param("".join(f'{name}\t"{share(*rest)}"\n' for name, *rest in SCORES), id="form"),
    pytest.param(json.dumps(records()), id="json"),
    pytest.param(json.dumps({"title": "Golf", "scores": records()}), id="json-in-an-object"),
    pytest.param(workbook({"Notes": [["Lowest wins"]], "Golf": [
        ["Date", "Ada", "Jürgen"], [45664, 5, "X"], [45665, 3, None]]}), id="xlsx"),
    pytest.param(workbook({"Golf": [["Date", "Ada", "Jürgen"], [44202, 5, "X"], [44203, 3]]},
                          'date1904="1"'), id="xlsx-1904"),
    pytest.param(whatsapp(), id="whatsapp"),
    pytest.param(zipped({"_chat.txt": whatsapp(), "__MACOSX/._chat.txt": "\0", "a.jpg": "\0"}),
                 id="whatsapp-zip"),
    pytest.param(zipped(slack_export(wordle=SCORES, general=[])), id="slack"),
])
def test_each_kind_of_file_gives_the_same_scores(read, contents):
    found = read(contents)
    assert (found.scores, found.skipped) == (SCORES, [])


def test_a_slack_export_may_be_a_folder_and_asks_between_channels(read, tmp_path):
    for name, text in slack_export(wordle=SCORES, games=[("Ada", 1300, 4)]).items():
        (tmp_path / "file/export" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "file/export" / name).write_text(text)
    assert read(None).choices == ["games", "wordle", "all"]
    found = read(None, "--channel", "#wordle")
    assert (found.scores, found.players) == (SCORES, [["Ada", "U1"], ["Jürgen", "U2"]])
    assert read(None, "--channel", "all").scores == SCORES | {("Ada", 1300, 4)}
    assert read(None, "--channel", "golf").text == "That file has no tab or channel called “golf”."


def test_a_workbook_asks_between_tabs_and_names_them_where_it_skips(read):
    book = workbook({"Jan": [["Puzzle", "Ada"], [1298, 5], [1299, 3], [1300, "soon"]],
                     "Feb": [["Puzzle", "Ada"], [1330, 4]], "Rules": [["Be kind"]]})
    assert read(book).choices == ["Jan", "Feb", "all"]
    assert read(book, "--tab", "Feb").scores == {("Ada", 1330, 4)}
    found = read(book, "--tab", "all")
    assert len(found.scores) == 3 and "No scores were found in “Rules”." in found.text
    assert found.skipped == ["Skipped 1 value that cannot be a score: row 5 of “Jan”."]


def test_lines_are_counted_through_quoted_line_breaks(read):
    found = read('name,puzzle,score,notes\nAda,1298,5,"two\r\nlines"\n\nAda,1298,4,5\'10" tall\n')
    assert found.skipped == [
        "Skipped 1 second score for one player and day (the first counts): line 5."]


def test_a_time_in_utc_is_on_the_day_of_the_channels_zone(read):
    table = "sent,name,score\n2025-01-08T02:00:00Z,Ada,5\n"
    assert read(table, "--zone", "America/Chicago").scores == {("Ada", 1298, 5)}
    assert read(table, "--zone", "Europe/London").scores == {("Ada", 1299, 5)}


def test_one_accent_is_enough_to_show_utf_8(read):
    for name in ("Zoë", "Siân", "Søren"):
        assert read(f"Date,Kate,Priya,{name}\r\n1298,,,4\r\n").scores == {(name, 1298, 4)}
        assert read(f"name,puzzle,score\r\n{name},1298,4\r\n").scores == {(name, 1298, 4)}


def test_a_name_is_one_line_of_text_in_any_case(read):
    found = read('name,puzzle,score\n"<!here>\n\tJÜ\u202e",1298,5\n<!here> ju\u0308,1299,4\n')
    assert (found.players, len(found.scores)) == ([["<!here> JÜ", ""]], 2)


@pytest.mark.parametrize("contents, cause", [
    pytest.param("", "is empty", id="empty"),
    pytest.param(CSV + 'Mei,"1298,4\nBo,1298,3\n', "line 5 is never closed", id="open-quote"),
    pytest.param(json.dumps(records(), indent=1)[:-30], "JSON has a mistake on line 3", id="json"),
    pytest.param(zipped({"a.csv": CSV})[:-30], "damaged", id="cut-zip"),
    pytest.param(zipped({"xl/workbook.xml": "<workbook>"}), "damaged", id="bad-xml"),
    pytest.param(zipped({"content.xml": ""}), "save it as XLSX or CSV", id="ods"),
    pytest.param(b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file", id="xls"),
    pytest.param(b"\x89PNG\r\n", "a picture", id="png"),
    pytest.param("07/01/2025, 09:10 - Ada: lunch?\n", "no shares", id="chat"),
    pytest.param("name,puzzle,score\n" + "," * 20000 + "x\n", "16,384 columns", id="wide"),
])
def test_a_refusal_names_its_cause(read, contents, cause):
    found = read(contents)
    assert found.kind == "refusal" and cause in found.text


def test_a_file_past_a_limit_is_refused(read, tmp_path):
    packed = zipped({"a.csv": CSV})
    size = len(CSV.encode()).to_bytes(4, "little")
    assert "over 200 MB" in read(packed.replace(size, (200_000_001).to_bytes(4, "little"))).text
    crowd = "".join(f"p{n},1298,4\n" for n in range(20_001))
    assert "over 20,000 players" in read("name,puzzle,score\n" + crowd).text
    with open(tmp_path / "file", "wb") as sparse:
        sparse.truncate(1_000_000_001)
    assert "over 1 GB" in read(None).text


@pytest.mark.slow
def test_over_a_million_scores_are_refused(read):
    names = ",".join(f"p{n}" for n in range(1001))
    days = "".join(f"{day}{',4' * 1001}\n" for day in range(1000, 2000))
    assert "over a million scores" in read(f"puzzle,{names}\n{days}").text
