"""Cuts NinefoldSans.ttf from Inter Medium, with signs that Inter lacks from DejaVu Sans.

Usage: cut.py Inter-Medium.otf DejaVuSans.ttf (needs fontTools)
"""

import sys
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

EM = 1000
RANGES = """
    20-7E A0-17F 192 1A0-1A1 1AF-1B0 218-21B 2C6-2C7 2D8-2DD 300-30C 327-328 1E9E 1EA0-1EF9
    384-3CE 3D5 400-45F 490-491
    2010-2027 2030-203A 203C-203D 2044 2070-208E 20AC 2113 2116 2122 2126 210F 2153-215E 2160-216B
    2190-2199 21A9-21AA 21B0-21B7 21BA-21BB 21C4-21C6 21D0-21D9 21E6-21E9 27F5-27F7 2B05-2B0D 2B1B-2B1C 2B24
    2200-222B 2234-2237 223C 2243-2248 2260-2265 226A-226F 2282-2287 2295-2299 22A5 22C5 2308-230B 2460-2468
    25A0-25CF 25EF 25FB-25FE 2600-2606 2610-2612 2620 2622 262F 2639-263E 2654-2667 266A-266B 2680-2685
    2690-2691 26A0-26A1 26AA-26AB 2713-2718 2726-2727 2744 2764 2794 27A1 27E8-27E9
    21A4-21A7 22EE-22EF 2571-2573 2640-2642 276E-276F 2B1F-2B23
"""


def wanted():
    for span in RANGES.split():
        first, _, last = span.partition("-")
        yield from range(int(first, 16), int(last or first, 16) + 1)


def copy(font, name):
    """The glyph as quadratic curves at our scale, and its advance."""
    glyphs, scale = font.getGlyphSet(), EM / font["head"].unitsPerEm
    recording, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
    glyphs[name].draw(recording)
    curves = Cu2QuPen(pen, 1, reverse_direction="CFF " in font)
    recording.replay(TransformPen(curves, (scale, 0, 0, scale, 0, 0)))
    return pen.glyph(), round(glyphs[name].width * scale)


inter, dejavu = (TTFont(path) for path in sys.argv[1:])
cut, names = {".notdef": copy(dejavu, ".notdef")}, {}
sources = [(font, font.getBestCmap()) for font in (inter, dejavu)]
for code in wanted():
    for font, characters in sources:
        if code in characters:
            names[code] = f"uni{code:04X}"
            cut[names[code]] = copy(font, characters[code])
            break

builder = FontBuilder(EM, isTTF=True)
builder.updateHead(created=inter["head"].created, modified=inter["head"].modified)
builder.font.recalcTimestamp = False
builder.setupGlyphOrder(list(cut))
builder.setupCharacterMap(names)
builder.setupGlyf({name: glyph for name, (glyph, _) in cut.items()})
builder.setupHorizontalMetrics({name: (width, getattr(glyph, "xMin", 0)) for name, (glyph, width) in cut.items()})
# Capitals are centred between ascent and descent, so a browser's central baseline is the middle of a digit.
capital = round(inter["OS/2"].sCapHeight * EM / inter["head"].unitsPerEm)
ascent, descent = capital + 240, 240
builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
notices = " ".join(font["name"].getDebugName(0) for font in (inter, dejavu))
builder.setupNameTable(
    {
        "copyright": " ".join(notices.split()),
        "familyName": "Ninefold Sans",
        "styleName": "Regular",
        "fullName": "Ninefold Sans",
        "psName": "NinefoldSans",
        "licenseDescription": "SIL Open Font License 1.1, with signs under the Bitstream Vera licence",
    },
    mac=False,
)
builder.setupOS2(
    sTypoAscender=ascent, sTypoDescender=-descent, usWinAscent=ascent, usWinDescent=descent, sCapHeight=capital, fsType=0
)
builder.setupPost(keepGlyphNames=False)
builder.save(Path(__file__).with_name("NinefoldSans.ttf"))
