"""What one cell says: a number, however it is formatted, or words, or nothing."""

import math
import re
import unicodedata
from typing import NamedTuple

_BLANK = re.compile(
    r"[-–—−?.…:]*|<?n[./]? ?a\.?>?|nan|null|none|missing|unknown|k\. ?a\.|\\n|"
    r"#n/?[av]|#\S+[!?]|err:\d+",  # a formula that failed
    re.IGNORECASE,
)
MONEY = r"(?:US|[ACR])?\$|[€£¥₹₽₩₺]|EUR|USD|GBP|CHF|Fr\.|kr\.?|zł|Kč"
_UNIT = rf"{MONEY}|%|°[CF]?|[ck]?m[23]|[ckm]m|[km]?g|sq ?ft|kWh?|h|min|(?:hour|day|year)s?"
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{MONEY})? ?(?P<inner>[-+]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:[.,]--?|\.)?)(?P<power>[eE][-+]?\d+)?"
    rf"(?P<last>-?) ?(?P<after>{_UNIT})?"
)
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])(\d\d\2)*\d{{3}}(\2\d{{3}})*)([{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
_BRACKETS = re.compile(rf"({MONEY})? ?\((.+)\)( ?(?:{_UNIT}))?")  # an accountant's minus
_NOUGHT = re.compile(rf"(?:{MONEY}) ?-|- ?(?:{MONEY})")  # and her zero
_FORCED_TEXT = re.compile(r"""^'(.+?)'?$|^="(.*)"$""")
_SIGNS = str.maketrans("−–’", "--'", "\u200b\u200e\u200f\ufeff")


class Cell(NamedTuple):
    """The text, and its value if decimals follow a point and if they follow a comma, or NaN."""

    text: str
    point: float = math.nan
    comma: float = math.nan
    unit: str = ""

    @property
    def is_number(self) -> bool:
        return math.isfinite(self.point) or math.isfinite(self.comma)

    @property
    def is_words(self) -> bool:
        return not self.is_number and not _BLANK.fullmatch(self.text)

    def value(self, mark: str) -> float:
        return self.point if mark == "." else self.comma


EMPTY = Cell("")
type Rows = dict[int, list[Cell]]  # by the number that a spreadsheet gives each


def tidy(text: str) -> str:
    """`text` on one line, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_cell(content: object) -> Cell:
    """The cell that holds `content`, which a workbook may already give as a number."""
    if type(content) in (int, float):
        number = float(str(content))
        return Cell(f"{number:.15g}", number, number)
    text = tidy(str(content))
    if not text:
        return EMPTY
    plain = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if forced := _FORCED_TEXT.match(plain):
        plain = forced[1] or forced[2]
    if _NOUGHT.fullmatch(plain):
        return Cell(text, 0.0, 0.0)
    if brackets := _BRACKETS.fullmatch(plain):
        plain = "-" + "".join(brackets.groups(""))
    found = _AMOUNT.fullmatch(plain)
    if not found or len(sign := found["sign"] + found["inner"] + found["last"]) > 1:
        return Cell(text)
    unit = found["before"] or (found["after"] or "").removesuffix("s")
    written = found["digits"].rstrip("-")  # a price without cents may end in a dash

    def value(mark: str) -> float:
        if not _DIGITS[mark].fullmatch(written):
            return math.nan
        digits = re.sub(rf"[^\d{mark}]", "", written).replace(",", ".")
        number = float(sign + digits + (found["power"] or "")) / (100 if unit == "%" else 1)
        return number if math.isfinite(number) else math.nan

    return Cell(text, value("."), value(","), unit)
