"""LaTeX as MathML, which a browser shows with no script."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from cardlib._engine.input.errors import notice

# Environments that the converter lacks, and the nearest that it has.
NEAREST = {"aligned": "align*", "eqnarray": "matrix", "gather": "matrix"}
ENVIRONMENT = re.compile(r"\\(begin|end)\{(aligned|eqnarray|gather)(?:ed|\*)?\}")


def mathml(latex: str, display: str) -> str:
    """With TeX's spacing: some around 'log', and none in 1{,}000."""
    latex = ENVIRONMENT.sub(lambda found: rf"\{found[1]}{{{NEAREST[found[2]]}}}", latex)
    math = convert_to_element(latex.replace("{,}", r"\text{,}"), display=display)
    for part in math.iter():
        part.text = unescape(part.text or "")  # or its entities would be escaped twice
        if part.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+", part.text):
            raise ValueError(part.text)
        if part.tag == "mi" and re.fullmatch("[a-z]{2,}", part.text) and not part.attrib:
            part.tag, part.attrib = "mo", {"lspace": "0.17em", "rspace": "0.17em"}
    return tostring(math, encoding="unicode")


def formula(source: str) -> str:
    """A formula with its delimiters. One that cannot be read is shown as typed, and reported."""
    inline = re.match(r"\$(?!\$)|\\\\\(", source)
    latex = re.sub(r"\A(\$\$?|\\\\[(\[])|((?<!\\)\$\$?|\\\\[)\]])\Z", "", source)
    try:
        return mathml(latex, "inline" if inline else "block")
    except Exception:  # the converter's errors have no common class
        notice(f"this formula cannot be typeset, so it is shown as typed: {source[:60]}")
        return f'<code class="error">{escape(source)}</code>'
