"""The folder of certificates that `grade` fills."""

import warnings
from pathlib import Path

from nogcp.batch.files import PathLike, real_path
from nogcp.batch.numbered import NumberedFolder
from nogcp.certificates import check
from nogcp.certificates.making import Certificate
from nogcp.model.errors import InputError, NogcpWarning, quote
from nogcp.model.wording import option

_CHECKER = "check.py"


class CertificateFolder(NumberedFolder):
    def __init__(self, path: PathLike) -> None:
        super().__init__(path, option("certificates"), ("json", "drat"))

    def refuse_as_output(self, file: Path) -> None:
        real = real_path(file)
        is_ours = real.name == _CHECKER or self.is_numbered(real.name)
        if is_ours and real.parent == real_path(self.path):
            raise InputError(
                f"the name {file} is for a certificate; write the table to another file"
            )

    def store(self, id: str, certificate: Certificate | None) -> None:
        """Store the next board's. None says that a budget ran out."""
        if not self.count:
            self.write(_CHECKER, Path(check.__file__).read_bytes())
        record, proof = certificate or (None, None)
        if record is None:
            message = (
                f"board {self.count + 1} ({quote(id)}) has no certificate, as a budget ran out"
            )
            warnings.warn(message, NogcpWarning, stacklevel=4)
        # The proof comes first, so that a run that is killed leaves no record without its proof.
        self.add({"drat": proof, "json": record})
