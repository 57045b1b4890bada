"""Filling a template with figures, and holding its words to the data."""

from collections.abc import Iterable
from string import Template

from .data import HOME, StudyError


class Page:
    def __init__(self) -> None:
        self.figures: dict[str, object] = {}
        self.claims: dict[str, bool] = {}

    def fill(self, **figures: object) -> None:
        self.figures.update(figures)

    def table(self, name: str, head: Iterable[object], body: Iterable[Iterable[object]]) -> None:
        head = list(head)
        lines: list[Iterable[object]] = [head, ["---"] * len(head), *body]
        self.figures[name] = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)

    def claim(self, words: str, holds: bool) -> None:
        """`words` must be in a template, and `holds` is whether the data bear them out."""
        self.claims[words] = holds

    def render(self, *names: str) -> list[str]:
        templates = [Template((HOME / "templates" / name).read_text(encoding="utf-8")) for name in names]
        texts = [template.substitute(self.figures) for template in templates]
        said = " ".join(" ".join(texts).split())
        used = {name for template in templates for name in template.get_identifiers()}
        faults = [f"the data do not bear out “{words}”" for words, holds in self.claims.items() if not holds]
        faults += [f"no template says “{words}”" for words in self.claims if words not in said]
        faults += [f"no template uses ${name}" for name in self.figures if name not in used]
        if faults:
            raise StudyError("\n".join(faults))
        return texts
