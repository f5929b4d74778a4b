"""Typer's help and usage errors, in the manner of nogcp's other messages."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from nogcp.cli.output import say


class OneCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """The parser would keep an option's last value, and drop the others in silence."""
        _, _, in_order = self.make_parser(ctx).parse_args(list(args))
        for parameter, times in Counter(in_order).items():
            if times > 1 and not (parameter.multiple or getattr(parameter, "is_flag", False)):
                ctx.fail(f"{parameter.opts[0]} is given {times} times, but it takes one value")
        return super().parse_args(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class AllCommands(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args:  # Typer shows the help.
            return super().parse_args(ctx, args)
        with _in_one_sentence():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _in_one_sentence():
            return super().invoke(ctx)


def _hide_types(parameters: list[Any]) -> None:
    """Typer shows a Python type, such as `<bool>`, wherever no word stands for a value."""
    for parameter in parameters:
        parameter.display_type = lambda ctx: ""


@contextmanager
def _in_one_sentence() -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        sentence = " ".join(error.format_message().split()).removesuffix(".")
        say(sentence[:1].lower() + sentence[1:])
        raise typer.Exit(error.exit_code) from None
