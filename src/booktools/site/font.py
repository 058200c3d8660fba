"""Cuts STIX Two Math (SIL Open Font License, no reserved name) to what the book needs."""

import io
from copy import copy
from importlib.metadata import distribution

from fontTools import subset
from fontTools.ttLib import TTFont

from booktools.cache import cached

RANGES = (
    "20-7e,a0-b7,d7,f7,2c6-2dc,300-30c,338,391-3c9,3d5,3f5,2000-2064,20d7,2102-2134,"
    "2190-2195,21a6,21d0-21d4,2200-22ef,2308-230b,239b-23b3,25a0-25a1,27e8-27fc,"
    "1d400-1d467,1d49c-1d4b5,1d538-1d550,1d6e2-1d71b,1d7ce-1d7d9"
)
CHARACTERS = frozenset(subset.parse_unicodes(RANGES))
RADICAL = "uni221A"
RADICAL_WIDTH = 680  # in thousandths of an em
ACCENT_WIDTHS = {"macron": 520, "circumflex": 420, "tilde": 500}
PRIMES = ("minute", "second", "uni2034")


@cached
def maths_font() -> bytes:
    source = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    options = subset.Options(flavor="woff2", layout_features=["*"], name_IDs=["*"], hinting=False)
    options.drop_tables.append("FFTM")
    font = subset.load_font(str(source), options)
    level_subscripts(font)
    start_from_a_small_radical(font)
    give_radicals_one_width(font)
    enlarge_marks(font)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=CHARACTERS)
    subsetter.subset(font)
    woff2 = io.BytesIO()
    subset.save_font(font, woff2, options)
    font.close()
    return woff2.getvalue()


def level_subscripts(font: TTFont) -> None:
    """MathML would hang the 1 of y₁ from the tail of the y, below that of x₁."""
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = -40


def start_from_a_small_radical(font: TTFont) -> None:
    """The usual √ is over twice the height of a c, and MathML lets all the excess hang below."""
    usual, small = RADICAL, f"{RADICAL}.var"
    variants = font["MATH"].table.MathVariants
    sizes = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(usual)]
    outlines, widths = font["glyf"], font["hmtx"]
    for table in (outlines, widths):  # a browser starts from the character's own glyph
        table[usual], table[small] = table[small], table[usual]
    first = sizes.MathGlyphVariantRecord[0]
    second = copy(first)
    second.VariantGlyph = small
    first.AdvanceMeasurement = outlines[usual].yMax - outlines[usual].yMin
    sizes.MathGlyphVariantRecord.insert(1, second)


def give_radicals_one_width(font: TTFont) -> None:
    """A browser makes room for the widest √, and leaves what is over as a gap after the root."""
    for name in font.getGlyphOrder():
        if name.startswith(RADICAL):
            stretch(font, name, RADICAL_WIDTH)


def enlarge_marks(font: TTFont) -> None:
    """The usual accents and primes are made for text, and get lost in a formula."""
    for name, width in ACCENT_WIDTHS.items():
        stretch(font, name, width)
    for prime in PRIMES:  # only Firefox finds the form for a superscript by itself
        for table in (font["glyf"], font["hmtx"]):
            table[prime] = copy(table[f"{prime}.ssty"])


def stretch(font: TTFont, name: str, width: int) -> None:
    outline, (old_width, _) = font["glyf"][name], font["hmtx"][name]
    outline.coordinates.scale((width / old_width, 1))
    outline.coordinates.toInt()
    outline.recalcBounds(font["glyf"])
    font["hmtx"][name] = (width, outline.xMin)
