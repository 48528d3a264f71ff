"""The theory page. A proof opens one hint at a time."""

from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from labworks.engine.catalogue import Entry
from labworks.engine.text import translator
from labworks.engine.theory import Proof, theory_page
from labworks.tui.keys import bindings

_ = translator(__name__)


def _markdown(text: str, formula_colour: str, heading_colour: str) -> RenderableType:
    """Rich's Markdown in the theme's colours, with code set as formulas."""
    from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement  # slow to load, and not needed at first

    class Formula(CodeBlock):
        def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
            yield Padding(Text(self.text.plain.rstrip(), formula_colour), (0, 0, 0, 3))

    class Title(Heading):
        def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
            yield Text(self.text.plain, f"bold {heading_colour}")

    class Page(Markdown):
        elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
            "fence": Formula,
            "code_block": Formula,
            "heading_open": Title,
        }

    return Page(text, hyperlinks=False)


class _ProofView(Static):
    def __init__(self, proof: Proof, opened: int) -> None:
        super().__init__(classes="proof")
        self.proof, self.opened = proof, opened

    @property
    def is_open(self) -> bool:
        return self.opened >= len(self.proof.hints)

    def on_mount(self) -> None:
        self._show()

    def on_click(self) -> None:
        self.open_next()

    def open_next(self) -> None:
        self.opened += not self.is_open
        self._show()
        self.call_after_refresh(self._reveal_end)

    def _reveal_end(self) -> None:
        if isinstance(page := self.parent, VerticalScroll):
            region = self.virtual_region
            page.scroll_to_region(
                region.split_horizontal(max(region.height - page.size.height + 1, 0))[1], animate=False
            )

    def _show(self) -> None:
        theme, total = self.app.current_theme, len(self.proof.hints)
        table = Table.grid(padding=(0, 1))
        for number, hint in enumerate(self.proof.hints[: self.opened], 1):
            table.add_row(Text(f"{number}.", f"bold {theme.accent}"), _markdown(hint, theme.primary, theme.primary))
        offer = _("Try it yourself first. Enter opens hint {number} of {total}.", number=self.opened + 1, total=total)
        table.add_row(*(("∎", "") if self.is_open else ("▸", Text(str(offer), f"italic {theme.accent}"))))
        self.update(table)


class TheoryPage(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(["enter"], "hint")]

    def __init__(self, entry: Entry) -> None:
        super().__init__(id="theory")
        self._entry = entry
        self._opened: list[int] = []
        self._wanted = False

    def compose(self) -> ComposeResult:
        theme, opened = self.app.current_theme, iter(self._opened)
        for part in theory_page(self._entry) if self._wanted else ():
            if isinstance(part, Proof):
                yield _ProofView(part, next(opened, 0))
            else:
                yield Static(_markdown(part, theme.primary, theme.accent or theme.primary))

    def prepare(self, anew: bool = False) -> None:
        """Lay the page out: when it is first shown, and `anew` in another language or theme."""
        if anew == self._wanted:
            self._wanted, self._opened = True, [proof.opened for proof in self.query(_ProofView)]
            self.refresh(recompose=True)

    def open_hint(self) -> None:
        """Of the first unfinished proof that has not been scrolled past."""
        self.call_after_refresh(self.action_hint)

    def action_hint(self) -> None:
        unfinished = [proof for proof in self.query(_ProofView) if not proof.is_open]
        ahead = [proof for proof in unfinished if proof.virtual_region.bottom > self.scroll_y]
        for proof in (ahead or unfinished)[:1]:
            proof.open_next()
