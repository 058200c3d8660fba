"""Reads the `# slider:` comment of a block that draws."""

import re

SLIDER = re.compile(r"^(?P<name>\w+) = (?P<value>\S+) +# slider: (?P<values>.+)$", re.MULTILINE)


def frames(code: str) -> dict[str, str]:
    """The code for each position of the slider, by the value there."""
    slider = SLIDER.search(code)
    if slider is None:
        return {"": code}
    values = slider["values"].replace(",", " ").split()
    if slider["value"] not in values:
        raise ValueError(f"the slider has no position for {slider['value']}")
    start, end = slider.span("value")
    return {value: code[:start] + value + code[end:] for value in values}
