"""Draw a picture as SVG, in the colours of the page that shows it."""

from base64 import b64encode
from html import escape

from bayeslessons.pictures.description import Picture
from bayeslessons.pictures.layout import NARROW, WIDE, Discs, Part, Shape, lay_out
from bayeslessons.pictures.style import INK, PAPER

_THEMED = {INK: "currentColor", PAPER: "var(--paper,#fff)"}
# An image cannot see the page, so it brings its own paper, which is legible on any page.
_OWN_PAPER = (
    f"<style>svg{{--paper:{PAPER};color:{INK};background:var(--paper)}}"
    "@media (prefers-color-scheme:dark){svg{--paper:#111;color:#ddd}}</style>"
)


def _element(part: Part) -> str:
    colour = _THEMED.get(part.colour, part.colour)
    if isinstance(part, Discs):  # a line of no length, with round ends
        path = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in part.centres)
        paint = f'stroke="{colour}" stroke-width="{part.size:g}" stroke-linecap="round"'
    elif isinstance(part, Shape):
        outlines = (" ".join([f"{x:.1f} {y:.1f}" for x, y in points]) for points in part.outlines)
        path, paint = "".join(f"M{outline}" for outline in outlines if outline), f'fill="{colour}"'
        if part.thickness:
            paint = f'fill="none" stroke="{colour}" stroke-width="{part.thickness:g}"'
            paint += f' stroke-dasharray="{" ".join(map(str, part.dash))}"' * bool(part.dash)
    else:
        place = f'x="{part.x:.1f}" y="{part.y:.1f}"'
        look = f'fill="{colour}" text-anchor="{part.anchor}" font-size="{part.size:g}"'
        look += ' font-weight="bold"' * part.bold
        look += f' transform="rotate({-part.turn} {part.x:.1f} {part.y:.1f})"' * bool(part.turn)
        return f"<text {place} {look}>{escape(part.text)}</text>"
    fade = f' {"stroke" if "stroke" in paint else "fill"}-opacity="{part.opacity:.2f}"'
    return f'<path d="{path}" {paint}{fade * (part.opacity < 1)}/>'


def draw(picture: Picture, width: float = WIDE, style: str = "") -> str:
    """Return an svg element that is laid out for this width, and scales to any other."""
    parts, height = lay_out(picture, width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height:.0f}" role="img" '
        f'aria-label="{escape(picture.alt)}" class="bl-{"narrow" if width <= NARROW else "wide"}" '
        'font-family="system-ui,sans-serif" stroke-linejoin="round">'
        f"{style}{''.join(map(_element, parts))}</svg>"
    )


def either_width(picture: Picture) -> str:
    """Return HTML that shows the panels side by side, or stacked where there is little room."""
    return f'<div class="bl-picture mathjax_ignore">{draw(picture)}{draw(picture, NARROW)}</div>'


def _address(picture: Picture, width: float) -> str:
    data = b64encode(draw(picture, width, _OWN_PAPER).encode()).decode()
    return f"data:image/svg+xml;base64,{data}"


def image(picture: Picture) -> str:
    """Return an image for either width, which keeps its alt text in an export or if untrusted."""
    return (
        f'<picture><source media="(max-width:700px)" srcset="{_address(picture, NARROW)}">'
        f'<img alt="{escape(picture.alt)}" width="{WIDE}" style="max-width:100%" '
        f'src="{_address(picture, WIDE)}"></picture>'
    )
