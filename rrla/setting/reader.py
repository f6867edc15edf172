"""Read and validate a problem file. Every error names the key and gives a hint."""

import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from os import PathLike
from pathlib import Path

from rrla.errors import InputError, suggest_name
from rrla.setting.numbers import MAX_DIGITS, format_exact, parse_number
from rrla.setting.problem import MODEL, TIES, Matrix, Predictor, Problem, build_default_reward

MAX_FILE_BYTES = 5_000_000
MAX_COUNT = {"inputs": 10_000, "labels": 100, "experts": 100, "predictors": 10_000}
MAX_REWARDS = 2_000_000

_REQUIRED = {"labels": 'labels = ["a", "b"]', "T": "T = 10", "V": "V = 5", "joint": "[joint]"}
_KEYS = [*_REQUIRED, "ties", "model", "experts", "reward", "initial_credit"]

type ProblemSource = Problem | str | PathLike[str]
type IndexByName = Mapping[str, int]


def load(source: ProblemSource, T: int | None = None, V: int | None = None) -> Problem:
    """Load the problem file `source` (a `Problem` is accepted too), overriding `T` and `V`."""
    if not isinstance(source, Problem):
        with _locate_errors(str(source)):
            source = _load_file(Path(source))
    return source if T is None and V is None else source.resized(T, V)


def _load_file(path: Path) -> Problem:
    text = _read_text(path)
    try:
        return loads(text)
    except InputError:
        if path.suffix.lower() not in (".csv", ".tsv"):
            raise
        raise InputError(
            "a problem file belongs here, and not data. `rrla estimate` makes one from data, and "
            "`rrla replay` takes the problem file first."
        ) from None


def loads(text: str) -> Problem:
    """Parse the `text` of a problem file."""
    try:
        # Decimals stay text, so that none passes through a float.
        table = tomllib.loads(
            unicodedata.normalize("NFC", text), parse_float=lambda text: text.replace("_", "")
        )
    except tomllib.TOMLDecodeError as error:
        raise InputError(_describe_syntax_error(error, text)) from None
    except ValueError, RecursionError:
        raise InputError(
            f"a number has over {MAX_DIGITS} digits, or lists nest too deeply. Shorten it."
        ) from None
    return build_problem(table)


def build_problem(table: Mapping[str, object]) -> Problem:
    """Build a problem from `table`, a mapping with the keys of a problem file."""
    _check_keys(table, _KEYS)
    for key, line in _REQUIRED.items():
        if key not in table:
            raise InputError(f"{key}: missing. Add `{line}`, above every other [table].")
    with _locate_errors("labels"):
        label_values = _parse_list(table["labels"], "label names")
        labels = _index_names(label_values, "labels")
    with _locate_errors("joint"):
        rows = _parse_table(table["joint"])
        inputs = _index_names(list(rows), "inputs")
    with _locate_errors("experts"):
        experts = _parse_table(table.get("experts", {}))
        if MODEL in experts:
            raise InputError(f"{MODEL!r} names advisor 0. Rename that expert.")
        advisors = _index_names([MODEL, *experts], "experts", reserved_count=1)
    if len(advisors) * len(inputs) * len(labels) ** 2 > MAX_REWARDS:
        raise InputError(f"joint: (k + 1)·I·J² is over {MAX_REWARDS:,}. Merge inputs or labels.")
    ties = table.get("ties", TIES[0])
    if ties not in TIES:
        raise InputError(f"ties: {ties!r} is not a tie rule. {suggest_name(str(ties), TIES)}")
    return Problem(
        inputs=tuple(inputs),
        labels=tuple(labels),
        advisors=tuple(advisors),
        rho=_parse_joint(rows, len(labels)),
        answers=tuple(
            _parse_expert(name, row, len(inputs), labels) for name, row in experts.items()
        ),
        model=_parse_model(table.get("model", "all"), len(inputs), labels),
        reward=_parse_rewards(table.get("reward", []), advisors, inputs, len(labels)),
        initial_credit=_parse_credits(table.get("initial_credit", {}), inputs, len(advisors)),
        T=_parse_size("T", table["T"]),
        V=_parse_size("V", table["V"]),
        ties=ties,
        integer_labels=all(type(label) is int for label in label_values),
    )


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the path, or see `rrla examples`.") from None
    except UnicodeDecodeError:
        raise InputError("not UTF-8 text. Save the file as UTF-8.") from None
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"over {MAX_FILE_BYTES:,} characters. Is this a problem file?")
    return text


def _describe_syntax_error(error: tomllib.TOMLDecodeError, text: str) -> str:
    source = text.split("\n")[error.lineno - 1].strip(" \t\r")
    line = f" in {source[:80]!r}" if source else ""
    if source.startswith("```"):
        return f"line {error.lineno} is a Markdown fence. Remove the lines that start with ```."
    if (
        unicodedata.category(char := error.doc[error.pos : error.pos + 1] or "x") in ("Zs", "Cf")
        and char != " "
    ):
        name = unicodedata.name(char).lower()
        return f"line {error.lineno} has an invisible character ({name}){line}. Type it again."
    if str(error).startswith(("Cannot overwrite", "Cannot declare")):
        return f"a name is repeated{line}: {error}. Give each key once."
    return (
        f"not valid TOML{line}: {error}. Separate values with commas, and put straight quotes "
        'around fractions ("1/4"), labels, and names with spaces or accents.'
    )


@contextmanager
def _locate_errors(location: str) -> Iterator[None]:
    """Prefix the message of an InputError with `location`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{location}: {error}") from None


def _check_keys(table: Mapping[str, object], known_keys: Sequence[str]) -> None:
    for key in table:
        if key not in known_keys:
            raise InputError(f"{key}: unknown key. {suggest_name(key, known_keys)}")


def _parse_table(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise InputError("expected a table: a [header], then one `name = [...]` to a line.")
    for name, row in value.items():
        dotted = name
        while isinstance(row, Mapping) and row:
            part, row = next(iter(row.items()))
            dotted += f".{part}"
        if dotted != name:
            raise InputError(
                f'TOML splits the name {dotted} at its dot. Put it in quotes: "{dotted}" = [...]. '
                "A row is a list in [ ], not a table in { }."
            )
    return value


def _parse_list(value: object, description: str, length: int | None = None) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise InputError(
            f"expected a list of {description}, in [ ]. "
            "(T, V, ties and model belong above every [table].)"
        )
    if length is not None and len(value) != length:
        raise InputError(f"has length {len(value)}. Give {length} {description}.")
    return value


def _parse_name(value: object) -> str:
    if type(value) not in (str, int) or value == "":
        raise InputError(f"{value!r} is not a name. Write non-empty text in quotes.")
    return str(value)


def _index_names(values: Sequence[object], kind: str, reserved_count: int = 0) -> IndexByName:
    if not 1 <= len(values) <= MAX_COUNT[kind] + reserved_count:
        raise InputError(
            f"has {len(values) - reserved_count:,} {kind}. Give 1 to {MAX_COUNT[kind]:,}."
        )
    names = [_parse_name(value) for value in values]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name!r} is repeated. Give each name once.")
    return {name: index for index, name in enumerate(names)}


def _lookup_index(value: object, indices: IndexByName, kind: str) -> int:
    name = _parse_name(value)
    if name not in indices:
        raise InputError(f"{name!r} is not {kind}. {suggest_name(name, indices)}")
    return indices[name]


def _parse_scalar(value: object) -> Fraction:
    return parse_number(
        format_exact(value) if type(value) is int or type(value) is Fraction else str(value)
    )


def _parse_vector(value: object, length: int, element_kind: str) -> tuple[Fraction, ...]:
    entries = _parse_list(value, f"numbers, one for each {element_kind}", length)
    return tuple(map(_parse_scalar, entries))


def _parse_size(key: str, value: object) -> int:
    with _locate_errors(key):
        size = _parse_scalar(value)
        if size.denominator != 1:
            raise InputError(f"{value} is not an integer.")
        return int(size)


def _parse_weights(value: object, J: int) -> tuple[Fraction, ...]:
    row = _parse_vector(value, J, "label")
    if min(row) < 0:
        raise InputError(f"{min(row)} is negative. A weight must be nonnegative.")
    return row


def _parse_joint(rows: Mapping[str, object], J: int) -> Matrix:
    weights = []
    for name, row in rows.items():
        with _locate_errors(f"joint.{name}"):
            weights.append(_parse_weights(row, J))
            if not any(weights[-1]):
                raise InputError("all weights are 0, but the paper needs π(x) > 0. Remove the row.")
    total = Fraction(0)
    for row in weights:
        total += sum(row)
        if total.denominator.bit_length() > 8 * MAX_DIGITS:
            raise InputError("joint: the common denominator is too long. Give integer counts.")
    if total != 1 and any(weight.denominator > 1 for row in weights for weight in row):
        raise InputError(
            f"joint: the probabilities sum to {format_exact(total)}. "
            "Make them sum to exactly 1, or give integer counts."
        )
    return tuple(tuple(weight / total for weight in row) for row in weights)


def _parse_expert(name: str, value: object, I: int, labels: IndexByName) -> Predictor:
    with _locate_errors(f"experts.{name}"):
        entries = _parse_list(value, "answers, one for each input", I)
        return tuple(_parse_answer(entry, labels) for entry in entries)


def _parse_answer(entry: object, labels: IndexByName) -> int:
    """Return the index of a label, or of the first mode of a row of A(y|x)."""
    if not isinstance(entry, list | tuple):
        return _lookup_index(entry, labels, "a label")
    row = _parse_weights(entry, len(labels))
    if sum(row) != 1:
        raise InputError(f"a row sums to {format_exact(sum(row))}. Make each sum to exactly 1.")
    return row.index(max(row))


def _parse_model(value: object, I: int, labels: IndexByName) -> tuple[Predictor, ...] | None:
    if value == "all":
        return None
    with _locate_errors("model"):
        if not isinstance(value, list | tuple) or not 1 <= len(value) <= MAX_COUNT["predictors"]:
            raise InputError(f'write "all", or list 1 to {MAX_COUNT["predictors"]:,} predictors.')
    numbered: dict[Predictor, int] = {}
    for number, row in enumerate(value, 1):
        with _locate_errors(f"model, predictor {number}"):
            entries = _parse_list(row, "labels, one for each input", I)
            f = tuple(_lookup_index(entry, labels, "a label") for entry in entries)
            if numbered.setdefault(f, number) != number:
                raise InputError(f"repeats predictor {numbered[f]}. List each once.")
    return tuple(numbered)


def _parse_rewards(
    blocks: object, advisors: IndexByName, inputs: IndexByName, J: int
) -> tuple[tuple[Matrix, ...], ...]:
    if isinstance(blocks, Mapping):
        blocks = [blocks]
    if not isinstance(blocks, list | tuple) or not all(isinstance(b, Mapping) for b in blocks):
        raise InputError("reward: start each block with [[reward]], then `matrix = [[...], ...]`.")
    default_matrix = build_default_reward(J)
    latest: dict[tuple[int | None, int | None], tuple[int, Matrix]] = {
        (None, None): (0, default_matrix)
    }
    for number, block in enumerate(blocks, 1):
        with _locate_errors(f"reward, block {number}"):
            _check_keys(block, ["advisor", "input", "matrix"])
            h = (
                _lookup_index(block["advisor"], advisors, "an advisor")
                if "advisor" in block
                else None
            )
            x = _lookup_index(block["input"], inputs, "an input") if "input" in block else None
            with _locate_errors("matrix"):
                rows = _parse_list(block.get("matrix", []), "rows, one for each predicted label", J)
                latest[h, x] = number, tuple(_parse_vector(row, J, "true label") for row in rows)

    def resolve_matrix(h: int, x: int) -> Matrix:
        scopes = (h, x), (h, None), (None, x), (None, None)
        return max(latest[scope] for scope in scopes if scope in latest)[1]

    return tuple(tuple(resolve_matrix(h, x) for x in inputs.values()) for h in advisors.values())


def _parse_credits(value: object, inputs: IndexByName, advisor_count: int) -> Matrix:
    credit = [(Fraction(0),) * advisor_count] * len(inputs)
    with _locate_errors("initial_credit"):
        rows = _parse_table(value)
    for name, row in rows.items():
        with _locate_errors(f"initial_credit.{name}"):
            x = _lookup_index(name, inputs, "an input")
            credit[x] = _parse_vector(row, advisor_count, "advisor")
    return tuple(credit)
