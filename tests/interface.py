"""The public interface as lines of text. Run it to print them, for `stored/interface.txt`."""

import inspect

from typer.main import get_command

import nogcp
from nogcp.cli.main import app


def _parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else f"place {place}"
        default = "required" if parameter.default is parameter.empty else repr(parameter.default)
        yield f"{name}({parameter.name}): {where}, {default.partition('(')[0] or default}"


def _python():
    for name in nogcp.__all__:
        value = getattr(nogcp, name)
        yield name
        if not (inspect.isclass(value) and issubclass(value, Exception)):
            yield from _parameters(name, value)
        if inspect.isclass(value):
            yield from (f"{name}.{member}" for member in vars(value) if not member.startswith("_"))


def _commands():
    for name, command in get_command(app).commands.items():
        for option in command.params:
            default = "required" if option.required else repr(option.default)
            yield f"nogcp {name} {option.opts[0]}: {default}"


def interface():
    return sorted({*_python(), *_commands()})


if __name__ == "__main__":
    print(*interface(), sep="\n")
