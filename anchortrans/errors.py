"""Every error that anchortrans raises on purpose. A message names the cause and the next step."""


class AnchortransError(Exception):
    """The base of our errors. `exit_status` is what the command ends with."""

    exit_status = 2


class InputError(AnchortransError):
    """A file, name or option that cannot be used as it is."""


class MissingExtraError(AnchortransError):
    """An optional package is needed but not installed."""

    @classmethod
    def of(cls, extra: str, purpose: str) -> "MissingExtraError":
        return cls(f"{purpose} needs the extra [{extra}]. In the project's folder, run: pip install '.[{extra}]'")


class SourceError(AnchortransError):
    """A source could not be read. This never means that it holds no answer."""

    exit_status = 3


class QuotaError(SourceError):
    """A quota or budget is spent, so further calls to this source would fail too."""


def check_format(found: object, supported: int, what: object) -> None:
    """Refuse stored data whose format version this release cannot read."""
    if type(found) is not int or found < 1:
        raise InputError(f"{what} has no valid format version. Check that anchortrans wrote it.")
    if found > supported:
        raise InputError(f"{what} has format {found}, and this release reads up to {supported}. Upgrade anchortrans.")
