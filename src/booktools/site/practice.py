"""The problems of the practice page, as one file of HTML for each sheet."""

from string import ascii_lowercase

from markdown import Markdown

from booktools.cache import cached
from booktools.page.questions import Question, as_answer
from booktools.site.answer_boxes import box
from probkernel.practice import KINDS, Part, problem

SEEDS = range(1, 51)
EXTENSIONS = ["booktools.site.extension", "md_in_html", "tables", "smarty"]


@cached
def practice_files() -> dict[str, str]:
    """What docs/assets/practice/page.js loads, by its path in the site."""
    files = {f"assets/practice/sheets/{seed}.html": sheet_html(seed) for seed in SEEDS}
    return files | {"assets/practice/sheets/count.js": f"export default {len(SEEDS)};\n"}


def sheet_html(seed: int) -> str:
    converter = Markdown(extensions=EXTENSIONS)
    sections = []
    for position, kind in enumerate(KINDS, 1):
        title, question, parts = problem(kind, seed)
        blocks = [f"## {position}. {title}", question]
        blocks += map(part_markdown, ascii_lowercase, parts, strict=False)
        html = converter.reset().convert("\n\n".join(blocks))
        sections.append(f'<section data-kind="{kind}">\n{html}\n</section>\n')
    return "".join(sections)


def part_markdown(letter: str, part: Part) -> str:
    mistakes = [(as_answer(value), reason) for value, reason in part.mistakes]
    asked = Question(f"**({letter})** {part.prompt}", as_answer(part.answer), mistakes)
    fold = f'<details class="success" markdown="1"><summary>Solution ({letter})</summary>'
    return "\n\n".join([box(asked), fold, part.solution, "</details>"])
