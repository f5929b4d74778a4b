"""Timed games by player: from clones of repositories of replays, or made up to test the code.

A player is only a number here, and nothing that is read leaves this process but as an aggregate.
"""

import re
import subprocess
import warnings
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import nogcp
from support.common import LADDER

_ARCHIVES = (".zip", ".rar", ".7z")
#: Arbiter ends a replay with the player's name, to which a tournament adds its own mark.
_SIGNATURE = re.compile(rb"([^\r]*?)(?:G[0-9]{5}[^\r]*)?\rMinesweeper Arbiter[^\r]*\Z")
_TAIL_BYTES = 400


def _name_in(folder: Path) -> bytes:
    """The commonest, without spaces or digits."""
    tails = (path.read_bytes()[-_TAIL_BYTES:] for path in folder.rglob("*.avf"))
    names = Counter(found[1] for found in map(_SIGNATURE.search, tails) if found)
    commonest = max(names, key=names.get, default=bytes(folder))
    return re.sub(rb"[\s0-9]", b"", commonest.lower())


def _folders(clone: Path, scratch: Path):
    """Each archive is one entrant's, and the replays that lie loose are one player's."""
    archives = sorted(path for path in clone.rglob("*") if path.suffix.lower() in _ARCHIVES)
    for number, archive in enumerate(archives):
        folder = scratch / str(number)
        folder.mkdir()
        # It goes on past a damaged member, and a replay that this spoils is skipped later.
        subprocess.run(["bsdtar", "-xf", archive, "-C", folder], capture_output=True)
        yield folder
    yield clone


def real_games(clones: list[Path]) -> tuple[list[list[nogcp.Board]], int]:
    """Each player's different games, and how many files could not be read."""
    games, bad = defaultdict(dict), []
    for clone in clones:
        with TemporaryDirectory() as scratch, warnings.catch_warnings():
            warnings.simplefilter("ignore", nogcp.NogcpWarning)
            for folder in _folders(clone, Path(scratch)):
                if next(folder.rglob("*.avf"), None):
                    found = nogcp.read(folder, on_bad=bad.append)
                    games[_name_in(folder)] |= {game.mines: game for game in found if game.times}
    return [list(own.values()) for own in games.values()], len(bad)


def made_up_games(players: int, each: int, seed: int, slowing: float = 1.5):
    """Those of `safest`, in which a move that needs more than `count` takes `slowing` times as
    long. Each player has a pace, and no mouse."""
    rng, games = np.random.default_rng(seed), []
    for preset in "intermediate", "expert":
        boards = nogcp.generate(preset, players * each, seed=seed)
        games += nogcp.autoplay(boards, ["safest"], keep=players * each).games
    guessing = nogcp.autoplay(nogcp.sample("expert", players, seed=seed), ["safest"]).games

    def timed(game, pace):
        moves = nogcp.review(game, features=True).moves
        slow = np.array([move.easiest != LADDER[0] for move in moves])
        gaps = pace * np.where(slow, slowing, 1) * rng.lognormal(0, 0.2, len(moves))
        return replace(game, times=tuple(gaps.cumsum().round(3).tolist()))

    return [
        [timed(game, pace) for game in [*games[player::players], guessing[player]]]
        for player, pace in enumerate(rng.uniform(0.2, 0.6, players))
    ]
