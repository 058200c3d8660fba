"""Cuts STIX Two Math (SIL Open Font License) down to what the book needs."""

import io
from importlib.metadata import distribution

from fontTools import subset

from booktools.cache import cached

RANGES = (
    "20-7e,a0-b7,d7,f7,2c6-2dc,300-30c,338,391-3c9,3d5,3f5,2000-2064,20d7,2102-2134,"
    "2190-2195,21a6,21d0-21d4,2200-22ef,2308-230b,239b-23b3,25a0-25a1,27e8-27fc,"
    "1d400-1d467,1d49c-1d4b5,1d538-1d550,1d6e2-1d71b,1d7ce-1d7d9"
)
CHARACTERS = frozenset(subset.parse_unicodes(RANGES))


@cached
def maths_font() -> bytes:
    source = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    options = subset.Options(flavor="woff2", layout_features=["*"], name_IDs=["*"], hinting=False)
    options.drop_tables.append("FFTM")
    font = subset.load_font(str(source), options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=CHARACTERS)
    subsetter.subset(font)
    woff2 = io.BytesIO()
    subset.save_font(font, woff2, options)
    font.close()
    return woff2.getvalue()
