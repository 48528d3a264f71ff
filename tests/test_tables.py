"""Users' tables, as spreadsheets and statistical packages save them."""

import numpy as np
import pytest

from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError
from labworks.engine.tables import table as reading
from labworks.engine.tables.columns import ColumnOptions, build_dataset, split_names
from labworks.engine.tables.dataset import Dataset
from labworks.engine.tables.export import sample_csv, to_csv
from labworks.engine.tables.matching import match_features
from labworks.engine.tables.table import read_table

CLEAN = "width,mass,kind\n1.5,1200,oak\n-2.25,980,pine\n3,1500,oak\n0.5,2100,pine\n"
BODY = CLEAN.partition("\n")[2]
X = [[1.5, 1200], [-2.25, 980], [3, 1500], [0.5, 2100]]
KINDS = ["oak", "pine", "oak", "pine"]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def each_line(template, text=CLEAN):
    return "".join(template.format(line, number) + "\n" for number, line in enumerate(text.splitlines()))


@pytest.fixture
def load(table):
    def read(content, needs=Needs.CLASSES, decimal=None, encoding=None, **columns):
        return build_dataset(read_table(table(content), decimal, encoding), needs, ColumnOptions(**columns))

    return read


def labels(dataset):
    return [dataset.classes[index] for index in dataset.sample.y]


def read_new_rows(path, features):
    training = Dataset(np.array([[0.0, 900], [3, 2100]]), features).sample
    return match_features(read_table(path), training, "")


def notes(dataset):
    return " ".join(map(str, dataset.sample.notes))


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and decimal commas": SEMICOLONS,
    "aligned by spaces": each_line("  {} ", CLEAN.replace(",", "   ")),
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "stray spaces": CLEAN.replace(",", " , "),
    "all quoted": each_line('"{}"', CLEAN.replace(",", '","')),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"').replace("0.5", '"0,5"'),
    "commas in thousands": CLEAN.replace("1200", '"1,200"').replace("1500", '"1,500"'),
    "spaces in thousands": SEMICOLONS.replace("1200", "1\u00a0200").replace("1500", "1 500,0"),
    "exponents and a true minus": SEMICOLONS.replace("1200", "1,2E+03").replace("-", "−"),
    "per cent": SEMICOLONS.replace("0,5", "50\u00a0%"),
    "a mark for each column": SEMICOLONS.replace("00;", "00.0;"),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "an empty margin": ",,,,\n" + each_line(",{},"),
    "a separator after each row": "width,mass,kind\n" + each_line("{},", BODY),
    "titles": "Trees of 2024,,\nVariant,7,\n,,\n" + CLEAN,
    "a title with commas": "Trees, measured by hand, in May, at noon\n" + CLEAN,
    "a title over spaces": "Trees measured by hand in May\n" + CLEAN.replace(",", " "),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "group names": "size,size,about\n" + CLEAN,
    "a total and a footnote": CLEAN + "Total,5780,\nSource: the forest,,\n",
    "remarks beside it": each_line("{},,").replace("oak,,", "oak,mean,1445", 1),
    "pandas' index": ",width,mass,kind\n" + each_line("{1},{0}", BODY),
    "R's write.csv": '"","width","mass","kind"\n' + each_line('"{1}",{0}', BODY),
    "R's write.table": '"width" "mass" "kind"\n' + each_line('"{1}" {0}', BODY.replace(",", " ")),
    "R's reordered rows": (
        '"width" "mass" "kind"\n"3" 1.5 1200 oak\n"1" -2.25 980 pine\n"40" 3 1500 oak\n"2" 0.5 2100 pine'
    ),
    "R's row names": "width\tmass\tkind\n" + each_line("tree{1}\t{0}", BODY.replace(",", "\t")),
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "row numbers": "№,width,mass,kind\n" + each_line("{1},{0}", BODY),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_every_ordinary_form_gives_the_clean_result(load, form):
    dataset = load(SAME_AS_CLEAN[form])
    assert (dataset.features, dataset.label) == (("width", "mass"), "kind")
    assert (dataset.sample.x.tolist(), labels(dataset)) == (X, KINDS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_russian_excel(load, encoding):
    text = "№;Длина, см;Масса;Порода\r\n1;1,5;1200;дуб\r\n2;-2,25;980;ёлка\r\n3;3;1500;дуб\r\n4;0,5;2100;ёлка\r\n"
    dataset = load(text.encode(encoding))
    assert (dataset.features, dataset.classes, dataset.x.tolist()) == (("Длина, см", "Масса"), ("дуб", "ёлка"), X)


@pytest.mark.parametrize("name", ["ok ✅", "Ω±µ", "桶表", "Я"])
def test_valid_utf8_is_never_taken_for_another_encoding(load, name):
    assert labels(load(CLEAN.replace("oak", name)))[0] == name


@pytest.mark.parametrize(
    ("text", "features", "x"),
    [
        ("1.5,2\n3,4\n", ("x1", "x2"), [[1.5, 2], [3, 4]]),
        ("My data\n1.5,2\n0.5,4\n7.5,1\n", ("x1", "x2"), [[1.5, 2], [0.5, 4], [7.5, 1]]),
        ("NA,NA\n1.5,2\n3,4\n", ("x1", "x2"), [[np.nan, np.nan], [1.5, 2], [3, 4]]),
        ("0,1\n1,0\n1,1\n", ("x1", "x2"), [[0, 1], [1, 0], [1, 1]]),
        ("0,1\n0.5,1.0\n2.0,3.0\n", ("0", "1"), [[0.5, 1], [2, 3]]),
        (",0,1\n0,5,6\n1,7,8\n", ("0", "1"), [[5, 6], [7, 8]]),
        (",x,y\n0,1,2\n1,7,8\n", ("x", "y"), [[1, 2], [7, 8]]),
        (",x\n7,1.5\n3,2.5\n", ("x",), [[1.5], [2.5]]),
        ('"x"\n"1" 1.5\n"2" 2.5\n', ("x",), [[1.5], [2.5]]),
        ("land,2019,2020\nChad,5,6\nPeru,7,8\n", ("2019", "2020"), [[5, 6], [7, 8]]),
        ("x\n1,5\n2,25\n", ("x",), [[1.5], [2.25]]),
        ("Длина, см\n1,5\n2,25\n", ("Длина, см",), [[1.5], [2.25]]),
        ("body mass\n1.5\n2\n3\n", ("body mass",), [[1.5], [2], [3]]),
        ("1,5\n2\n3,5\n", ("x1",), [[1.5], [2], [3.5]]),
        ("x,y\n1,5\n2,25\n", ("x", "y"), [[1, 5], [2, 25]]),
        ("x;y\n1,250;2,125\n3,500;4,000\n", ("x", "y"), [[1.25, 2.125], [3.5, 4]]),
        ("x,y\n1.250,2.125\n3.500,4.000\n", ("x", "y"), [[1.25, 2.125], [3.5, 4]]),
        ("x,x\n1.5,2\n3,4\n", ("x", "x (2)"), [[1.5, 2], [3, 4]]),
        ("x,y,tags\n1,2,a;b\n3,4,c;d\n", ("x", "y"), [[1, 2], [3, 4]]),
        ("x,group\n5,Group 12\n6,Group 13\n", ("x",), [[5], [6]]),
        ('x,y,remark\n1,2,"so, so,\nso"\n3,4,fine\n', ("x", "y"), [[1, 2], [3, 4]]),
        ("x,y,remark\n1,2\n3,4\n", ("x", "y"), [[1, 2], [3, 4]]),
        ("grade,x\nAverage,1\nGood,2\nAverage,3\n", ("x",), [[1], [2], [3]]),
    ],
)
def test_finds_the_table(load, text, features, x):
    dataset = load(text, Needs.ROWS)
    assert dataset.features == features
    np.testing.assert_array_equal(dataset.x, x)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("980", "heavy"), "line 3, column “mass” holds “heavy”"),
        (CLEAN.replace("1.5", "wide"), "line 2, column “width” holds “wide”"),
        (BODY.replace("1.5", "wide"), "line 1, column “x1” holds “wide”"),
        ("x,kind\nwide,a\n1,b\n2,a\n3,b\n", "line 2, column “x” holds “wide”"),
        ("Trees\n\n" + CLEAN.replace("980", "#DIV/0!"), "line 5, column “mass”"),
        (CLEAN.replace("980", "inf"), "line 3, column “mass”"),
        (CLEAN.replace("980", "1e999"), "line 3, column “mass”"),
        (CLEAN.replace("980", "9_80"), "line 3, column “mass”"),
        (SEMICOLONS.replace("0,5", "05.янв"), "line 5, column “width”"),
        (SEMICOLONS.replace("1,5", "1.5"), "line 2, column “width” holds “1.5”: its decimal mark"),
        (CLEAN.replace("3,", '"3,125",'), "line 4, column “width” holds “3,125”: its decimal mark"),
        ('x,kind\n"1,250",a\n"2,125",b\n', "line 2, .*--decimal comma"),
        ("x;y;kind\n0.5;1,250;a\n1.5;2,125;b\n", "line 2, .*--decimal comma"),
        ("x;y;kind\n0,5;1.250;a\n1,5;2.125;b\n", "line 2, .*--decimal comma"),
        (CLEAN.replace("kind\n", "kind\ncm,kg,\n"), "line 2, .*one line of names"),
        (CLEAN.replace("-2.25", "-2,25"), "line 3: 4 cells where the table has 3 columns"),
        (CLEAN.replace("980,", ""), "line 3: 2 cells where the table has 3 columns"),
        ("width,mass\n" + BODY, "line 2: 3 cells where the table has 2 columns"),
        (CLEAN.replace("1500,oak", '1500,"oak'), "line 4: a quotation mark"),
        ("", "is empty"),
        (" \n;;\n", "is empty"),
        ("width,mass,kind\n", "a header and no rows"),
        (b"PK\x03\x04\x14\x00\x06\x00", "Save it as CSV"),
        ("a,b\nx,y\nz,w\n", "which column is the label.*could hold classes: a, b"),
        ("class,b\nx,y\nz,w\n", "no numeric column"),
    ],
)
def test_a_refusal_names_its_cause(load, content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


def test_the_user_settles_a_doubtful_comma(load):
    text = 'x,kind\n"1,250",a\n"2,125",b\n'
    assert load(text, decimal="comma").x.tolist() == [[1.25], [2.125]]
    assert load(text, decimal="point").x.tolist() == [[1250], [2125]]
    assert "--decimal comma" in notes(load("1,5\n2,25\n", Needs.ROWS))
    assert load("1,5\n2,25\n", Needs.ROWS, "comma").x.tolist() == [[1.5], [2.25]]


def test_a_doubt_in_an_unused_column_does_no_harm(load):
    assert load('x,y,class\n"1,250",1,0\n"2,125",2,1\n', features=["y"]).x.tolist() == [[1], [2]]


def test_what_is_left_out_is_told(load):
    assert "footnotes: 1, 7." in notes(load("Trees\n" + CLEAN + "Итого,5780,\n"))
    priced = load(each_line("{0},${1}.50", CLEAN).replace("$0.50", "price"), label="kind")
    assert priced.features == ("width", "mass")
    assert "“price” is not used: “$1.50”" in notes(priced)


def test_only_rows_that_miss_a_used_value_are_left_out(load):
    text = "x,y,unused,kind\n1,2,NA,a\n3,,5,b\n#Н/Д,1,5,a\n4,5,6,NA\n6,7,,b\n,,,b\n"
    sample = load(text, features=["x", "y"]).sample
    assert (sample.ids.tolist(), sample.x.tolist()) == ([0, 4], [[1, 2], [6, 7]])
    assert "4 of 6" in str(sample.notes[0])
    assert load(text, Needs.ROWS, features=["x", "y"]).sample.ids.tolist() == [0, 3, 4]


@pytest.mark.parametrize(
    ("cells", "classes", "y"),
    [
        (["100", "99", "100"], ("99", "100"), [1, 0, 1]),
        (["1", "−1", "1.0", "1"], ("-1", "1"), [1, 0, 1, 1]),
        (["0,5", "1,5"], ("0.5", "1.5"), [0, 1]),
        (["+", "-", "None"], ("+", "-", "None"), [0, 1, 2]),
        (["Oak", "oak", "oak", "pine"], ("oak", "pine"), [0, 0, 0, 1]),
        (["Aa", "AA", "aa"], ("AA", "Aa", "aa"), [1, 0, 2]),
        (["red oak", "red\u00a0oak", "red  oak", "ёлка", "е\u0308лка"], ("red oak", "ёлка"), [0, 0, 0, 1, 1]),
        (["[red]x[/]", "<b>", "=1+1"], ("<b>", "=1+1", "[red]x[/]"), [2, 0, 1]),
    ],
)
def test_classes(load, cells, classes, y):
    dataset = load("x;class\n" + each_line("{1};{0}", "\n".join(cells)))
    assert (dataset.classes, dataset.y.tolist()) == (classes, y)


def test_choosing_columns(load, table):
    text = 'id,"Length, cm",mass,class\n1,2,3,0\n2,4,5,1\n'
    assert load(text).features == ("Length, cm", "mass")
    assert load(text, label="MASS").features == ("Length, cm",)
    assert load(text, Needs.TARGET, label="3").y.tolist() == [3, 5]
    assert split_names(read_table(table(text)), "mass,length, cm") == ["mass", "length, cm"]
    with pytest.raises(InputError, match="Did you mean “mass”"):
        load(text, features=["masss"])
    with pytest.raises(InputError, match="“mass” is chosen twice"):
        load(text, label="mass", features=["mass"])


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("MASS;note;width\n1200;new;1,5\n", ("width", "mass")),
        ("1.5,1200\n", ("width", "mass")),
        ("a,b\n1.5,1200\n", ("x2", "x3")),
        ("x2,x1\n1200,1.5\n", ("x1", "x2")),
    ],
)
def test_new_rows_are_matched_by_name_or_else_by_order(table, text, features):
    assert read_new_rows(table(text), features).tolist() == [[1.5, 1200]]


def test_new_rows_must_have_the_features(table):
    with pytest.raises(InputError, match="no column “mass”"):
        read_new_rows(table("width,height\n1.5,2\n"), ("width", "mass"))
    with pytest.raises(InputError, match="3 numeric columns"):
        read_new_rows(table("1.5,2,3\n"), ("width", "mass"))


def test_the_command_line_reads_both_files(cli, table):
    new = table("mass;width\n1300;2,5\nNA;1\n2000;0,25\n".encode("utf-16"), "new.csv")
    result = cli("run", "4.1", "--data", table(SEMICOLONS), "--set", "covariance=diagonal", "--predict", new, "--json")
    assert result.json["model"]["means"] == [[2.25, 1350], [-0.875, 1540]]
    assert result.json["predictions"] == ["oak", None, "pine"]


@pytest.mark.parametrize(
    ("limit", "size", "text"),
    [
        ("MAX_BYTES", 20, CLEAN),
        ("MAX_COLUMNS", 2, CLEAN),
        ("MAX_CELLS", 5, CLEAN),
        ("MAX_CELLS", 5, CLEAN.replace(",", " ")),
        ("MAX_ROWS", 10, CLEAN + BODY * 30),
    ],
    ids=["bytes", "columns", "cells", "cells between spaces", "rows"],
)
def test_limits(load, monkeypatch, limit, size, text):
    monkeypatch.setattr(reading, limit, size)
    with pytest.raises(InputError, match="limit"):
        load(text)


def test_rows_of_bare_separators_do_not_count_against_the_limit(load, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 10)
    assert load(CLEAN + ",,\n" * 200).x.tolist() == X


def test_an_export_reads_back_and_holds_no_formulas(load):
    dataset = load(CLEAN.replace("oak", "=1+1").replace("mass", "@mass"))
    text = sample_csv(dataset.sample)
    assert text.splitlines()[:2] == ["width,'@mass,class", "1.5,1200.0,'=1+1"]
    again = load(text)
    assert (again.features, again.x.tolist(), labels(again)) == (dataset.features, X, labels(dataset))
    assert to_csv([["-1.5", "-", "-x"]]) == "-1.5,-,'-x\n"


def test_an_exported_target_does_not_take_a_features_name(load):
    assert sample_csv(load("x,y,z\n1,2,3\n", Needs.TARGET, label="z").sample) == "x,y,target\n1.0,2.0,3.0\n"


def test_any_jumble_gives_a_table_or_a_message(load):
    pieces = [*',,;;\t "\n\n\n\r.-', "1", "25", "0", "1,234", "a", "NA", "class", "Total", "é", "²", "2020"]
    random, outcomes = np.random.RandomState(0), set()
    for _attempt in range(500):
        try:
            outcomes.add(load("".join(random.choice(pieces, random.randint(1, 25))), Needs.ROWS).x.ndim)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {2, "refused"}
