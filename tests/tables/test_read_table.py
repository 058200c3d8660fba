"""However a table was saved, it reads as the clean one, or the error names the cause."""

import io
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest

from probkernel.tables import read_table

random = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "area": random.uniform(30, 150, 40).round(1),
        "change": random.normal(size=40).round(3),
        "fees": random.integers(500, 4000, 40),
        "price": random.uniform(9e4, 6e5, 40).round(2),
    }
)


def saved(table=FLATS, **options):
    return table.to_csv(index=False, lineterminator="\n", **options)


def with_cell(value, column="area"):
    table = FLATS.astype(object)
    table.loc[3, column] = value
    return table


def german(table):
    return saved(
        table.map(lambda x: x if isinstance(x, str) else str(x).replace(".", ",")), sep=";"
    )


def with_foot(*statistics):
    table = FLATS.assign(Objektnummer=np.delete(np.arange(101, 142), 7))
    foot = table.agg(list(statistics))
    return pd.concat([table.assign(town="Ulm"), foot.assign(town=foot.index)])


def formatted(**formats):
    return FLATS.assign(**{name: FLATS[name].map(f) for name, f in formats.items()})


def continental(x):
    return f"{x:,}".translate(str.maketrans(",.", ".,"))


def under_names(line):
    return saved().replace("\n", f"\n{line}\n", 1)


def in_tens(summary, table=FLATS, above=False):
    """The table with `summary` of each ten rows below them or above, and of them all at the end."""
    parts = []
    for _, ten in table.groupby(table.index // 10):
        parts += [ten, pd.DataFrame([summary(ten)])][:: -1 if above else 1]
    return pd.concat([*parts, pd.DataFrame([summary(table)])])


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_rows(table):
    return [list(table), *map(list, table.itertuples(index=False))]


@pytest.fixture
def read(tmp_path):
    def read(content, target="price", **settings):
        path = tmp_path / "my flats"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, target, **settings)

    return read


NAMES, BODY = saved().split("\n", 1)
TOWNS = FLATS.assign(town=np.repeat(["Ulm", "Köln", "Bonn", "Kiel"], 10))
ONE_ACCENT = FLATS.assign(town=["Ulm"] * 39 + ["Köln"])
SOLD = random.integers(45_000, 45_700, 40)
SAME_TABLE = {
    "clean": saved(),
    "German Excel": "\ufeff" + saved(sep=";", decimal=",").replace("\n", "\r\n"),
    "semicolons and points": saved(sep=";"),
    "tabs and decimal commas": saved(sep="\t", decimal=","),
    "quoted decimal commas": saved(decimal=","),
    "spaces": saved().replace(",", " , "),
    "capitals": saved().upper(),
    "typographic minus": saved().replace("-", "−"),
    "title": 'sep=,\n"Flats,\n2024"\n\n' + saved(),
    "empty rows and columns": saved().replace("\n", ",,\n") + ",,,,,\n\n",
    "totals": saved(pd.concat([FLATS, FLATS.sum().to_frame().T])),
    "sum, then mean": german(with_foot("sum", "mean")),
    "mean, then sum": german(with_foot("mean", "sum", "max")),
    "thousands and decimals": saved(FLATS.assign(price=FLATS.price.map("{:,}".format))),
    "IDs with a gap": saved(FLATS.assign(Objektnummer=np.delete(np.arange(101, 142), 7))),
    "shuffled IDs": saved(FLATS.assign(Objektnummer=random.permutation(45)[:40])),
    "text and dates": saved(FLATS.assign(town="Köln; Süd", sold="31.01.2024")),
    "row numbers": FLATS.to_csv(lineterminator="\n"),
    "IDs": saved(FLATS.assign(flat=range(101, 141), OwnerID=FLATS.fees * 7)),
    "constant and mostly blank": saved(FLATS.assign(floor=2, garden=FLATS.area[:5])),
    "subtotals": saved(in_tens(pd.DataFrame.sum)),
    "labelled subtotals": saved(in_tens(lambda t: {**t[list(FLATS)].sum(), "town": "Sum"}, TOWNS)),
    "subtotals labelled among numbers": saved(in_tens(lambda t: {**t.sum(), "area": "Total"})),
    "subtotals of the target": saved(in_tens(lambda t: {**t.mean(), "price": t.price.sum()})),
    "rounded subtotals": saved(in_tens(lambda t: t.sum().round())),
    "subtotals above their rows": saved(in_tens(pd.DataFrame.sum, above=True)),
    "grand total on top": saved(in_tens(pd.DataFrame.sum).iloc[np.arange(-1, 44)]),
    "means of groups": saved(in_tens(lambda t: {**t.mean(), "town": "Average"})),
    "a bare mean": saved(pd.concat([FLATS, FLATS.mean().round(2).to_frame().T])),
    "statistics": pd.concat([FLATS.set_axis(TOWNS.town), FLATS.describe()]).to_csv(),
    "serial dates": saved(FLATS.assign(date=SOLD - 20_000, sold=SOLD - 12_000, x=SOLD + 0.25)),
    "other dates as numbers": saved(FLATS.assign(a=20240101 + SOLD % 28, b=1.7e9 + SOLD)),
    "IDs by name": saved(FLATS.assign(**{"Flat No.": random.permutation(9000)[:40]})),
    "Windows-1252": saved(ONE_ACCENT).encode("cp1252"),
    "UTF-16": saved(ONE_ACCENT, sep="\t").encode("utf-16"),
    "UTF-16 with no mark": saved(ONE_ACCENT).encode("utf-16-le"),
    "old Mac": saved(ONE_ACCENT).replace("\n", "\r").encode("mac_roman"),
    "xlsx": workbook(as_rows(TOWNS.assign(sold=pd.Timestamp("2024-01-31")))),
    "xlsx with a cover": workbook([["price", "in euros"]], [[], ["Flats"], *as_rows(FLATS)]),
    "xlsx with numbers as text": workbook(as_rows(FLATS.astype(str))),
    "xlsx with jottings": workbook(
        as_rows(FLATS.assign(**{"": pd.Series(["Mean", "Total"]), " ": pd.Series([3, 7])}))
    ),
    "a comma after each data row": f"{NAMES}\n" + BODY.replace("\n", ",\n"),
    "row names with no header cell": FLATS.rename("flat {}".format).to_csv(index_label=False),
    "row numbers with no header cell": FLATS.to_csv(index_label=False),
    "a title that names the target": "Price, by district\n" + saved(),
    "the same above semicolons": "Price, by district\n" + german(FLATS),
    "a semicolon in a name": saved(FLATS.assign(**{"town; county": "Ulm"})),
    "commas in a name": german(FLATS.assign(**{"a, b, c, d, e, f": "Ulm"})),
    "single quotes": saved(formatted(fees="{:,}".format), quoting=1, quotechar="'"),
    "thousands beside decimals": saved(formatted(fees="{:,}".format)),
    "German thousands": german(formatted(fees=continental, price=continental)),
    "dollars": saved(formatted(price="${:,.2f}".format, fees="${:,}".format)),
    "euros": german(formatted(price=lambda x: continental(x) + "\xa0€")).encode("cp1252"),
    "francs": saved(formatted(fees=lambda x: f"Fr. {x:,}.–".replace(",", "’"))),
    "lakhs": saved(formatted(price=lambda x: re.sub(r"^(\d)(\d\d),", r"\1,\2,", f"₹{x:,}"))),
    "brackets": saved(formatted(change=lambda x: f"({-x})" if x < 0 else x)),
    "percentages": saved(formatted(change="{:.1%}".format)),
    "units in the cells": saved(formatted(area="{} m²".format)),
    "a row of units": under_names("m²,%,€,1000 EUR"),
    "numbered columns": under_names("(1),(2),(3),(4)"),
    "the names again": saved(FLATS[:20]) + saved(FLATS[20:]),
    "a source": saved() + "Source: land registry\n",
    "a source with commas": saved() + "\nSource: land registry, 2023, 2024\n",
    "a second table": saved() + "\nband,from,to,step\n1,20,30,5\n2,30,45,7\n",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_saved_sheet_reads_as_the_clean_one(form, read):
    table = read(SAME_TABLE[form])
    assert [name.lower() for name in table.numbers] == list(FLATS)
    assert table.target == table.numbers.columns[-1]
    np.testing.assert_allclose(table.numbers, FLATS, rtol=1e-14)


@pytest.mark.parametrize("blank", ["", " ", "n/a", "NA", "-", ".", "n.a.", "–", "#DIV/0!", -999])
def test_a_row_with_a_blank_is_left_out_and_named(blank, read):
    table = read(saved(with_cell(blank)))
    np.testing.assert_allclose(table.numbers, FLATS.drop(3), rtol=1e-14)
    assert table.rows_left_out == {5: "no value for 'area'"}


def test_the_report_accounts_for_every_row_and_column(read):
    rows = as_rows(in_tens(pd.DataFrame.sum).assign(town="Ulm", floor=2))
    rows[3][0] = None
    table = read(workbook([["Read me"]], [["Flats"], *rows, [], ["Source: our agent"]]))
    report = str(table).splitlines()
    assert report[:8] == [
        "Read 39 rows and 4 columns from my flats, sheet 'Sheet2'.",
        "Left out my flats, sheet 'Sheet1'.",
        "Left out 'town', which has cells like 'Ulm'.",
        "Left out 'floor', which never changes.",
        "Left out row 1: outside the table.",
        "Left out row 5: no value for 'area'.",
        "Left out rows 13, 24, 35, 46, 47: a total or other summary.",
        "Left out row 49: not data (Source: our agent).",
    ]
    fees = FLATS.fees.drop(2)
    assert report[-2].split() == ["fees", *(f"{x:g}" for x in fees.agg(["min", "median", "max"]))]


REFUSED = {
    "Row 5 has 'about 70' for 'area'": saved(with_cell("about 70")),
    "Row 7 has 'inf' for 'area'": "Flats\n\n" + saved(with_cell("inf")),
    "and '1,234'. Set DECIMAL": saved(with_cell("1,234")),
    "both '72.5' and '": german(with_cell("72.5")),
    "'70 sq ft' in row 5": saved(with_cell("70 sq ft")),
    "'5%' in row 5": saved(with_cell("5%", "change")),
    "in one unit": saved(formatted(price="${}".format)).replace("$", "€", 1),
    "'1.2 lakh'. If they are amounts": saved(FLATS.assign(price="1.2 lakh")),
    "'ja'. For classes, see KernelSVM in Lab 1": german(FLATS.assign(price=["ja", "nein"] * 20)),
    "Row 2 has 5 cells, but there are 4": under_names("70.5,0.1,1,200,90000"),
    "Row 2 opens a quotation mark": under_names('"70.5,0.1,1200,90000'),
    "No column is named 'price'": saved().replace("price", "cost"),
    "The file begins:\narea, fees": workbook(as_rows(FLATS[["area", "fees"]])),
    "its own name: ['area']": saved().replace("fees", "area"),
    "cannot be read": workbook(as_rows(FLATS))[:2000],
    "neither text nor a workbook": random.bytes(2000),
    "'price' is empty": saved(FLATS[:0]),
    "'price' never changes": saved(FLATS.assign(price=1)),
    "have 5 rows": saved(FLATS[:5]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_doubtful_sheet_is_refused_with_the_cause(message, read):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(REFUSED[message])


def test_a_file_over_a_limit_is_refused(read):
    with pytest.raises(ValueError, match="limit of 20 MB"):
        read(bytes(20_000_001))
    for content in ("a,price\n" + "1,2\n" * 10**6, workbook([["price"], *[[]] * 200, [1] * 10**4])):
        with pytest.raises(ValueError, match="limit of 2,000,000 cells"):
            read(content)


WHOLE = pd.DataFrame({"fees": FLATS.fees, "price": 268_227 + 1001 * np.arange(40)})
COMMAS = WHOLE.assign(price=WHOLE.price.map("{:,}".format))
POINTS = COMMAS.assign(price=COMMAS.price.str.replace(",", "."))
DAYS = [f"{1 + i % 28}.{1 + i % 12}" for i in range(40)]


@pytest.mark.parametrize(
    ("content", "cause", "decimal", "expected"),
    [
        (german(POINTS.assign(day=DAYS)), "'268.227', which may", ",", WHOLE),
        (german(POINTS), "'268.227', which may", ",", WHOLE),
        (german(COMMAS), "'268,227', which may", ".", WHOLE),
        (saved(COMMAS), "'268,227', which may", ".", WHOLE),
        (german(COMMAS), "'268,227', which may", ",", WHOLE.assign(price=WHOLE.price / 1000)),
    ],
    ids=["dates", "points", "commas", "quoted commas", "three decimals"],
)
def test_a_doubtful_mark_is_asked_for_and_then_obeyed(content, cause, decimal, expected, read):
    with pytest.raises(ValueError, match=re.escape(cause) + ".*Set DECIMAL"):
        read(content)
    np.testing.assert_allclose(read(content, decimal=decimal).numbers, expected, rtol=1e-14)


def test_decimals_in_one_column_settle_the_thousands_in_another(read):
    table = read(saved(COMMAS.assign(area=[30.5, 12.1] * 20)))
    np.testing.assert_array_equal(table.numbers, WHOLE.assign(area=[30.5, 12.1] * 20))


def test_a_mistyped_mark_is_blamed_on_its_own_cell(read):
    with pytest.raises(ValueError, match=r"Row 5 has '72\.5' for 'area'"):
        read(german(with_cell("72.5")), decimal=",")


def test_keep_overrules_a_guess_and_mistaken_settings_are_named(read):
    content = saved(FLATS.assign(year=range(1980, 2020), income=SOLD))
    assert list(read(content).columns_left_out) == ["year", "income"]
    assert read(content, keep=["price", "Year", "income"]).numbers.shape == (40, 6)
    with pytest.raises(ValueError, match="KEEP has 'yaer'"):
        read(content, keep="yaer")
    with pytest.raises(ValueError, match="DECIMAL is 'comma'"):
        read(content, decimal="comma")


NO_TOTALS = {
    "signs": FLATS.assign(price=[1, -1] * 20),
    "small counts": pd.DataFrame({"rooms": [1, 2, 3, 2] * 10, "price": [2, 2, 4, 1] * 10}),
    "a sum by chance": FLATS.assign(fees=[1001, 1002, 1004, 3007, *FLATS.fees[4:]]),
    "rows entered twice": FLATS.loc[FLATS.index.repeat(2)],
    "minutes": FLATS.assign(walk=["5 min", "12 min", "7 min", "9 min"] * 10),
    "nothing but totals": FLATS.assign(town=[f"Ward {i} Total" for i in range(40)]),
    "grades": FLATS.assign(state=["Average", "Good", "Total renovation", "Average"] * 10),
    "names": FLATS.assign(owner=["Ann"] * 20 + ["Total"] + ["Bo"] * 18 + ["Max"]),
}


@pytest.mark.parametrize("form", NO_TOTALS)
def test_cases_are_not_taken_for_totals(form):
    assert read_table(NO_TOTALS[form], "price").rows_left_out == {}


def test_keep_brings_back_a_row_that_looks_like_a_total(read):
    content = saved(pd.concat([FLATS, FLATS.sum().to_frame().T]))
    assert list(read(content).rows_left_out) == [42]
    assert read(content, keep=["Row 42"]).numbers.shape == (41, 4)
