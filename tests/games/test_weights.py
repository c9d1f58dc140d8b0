"""The computer players' data ships in the package, so it stays small."""

from pathlib import Path

import games


def test_all_weights_together_are_at_most_five_megabytes():
    files = Path(games.__file__).parent.rglob("*.*")
    sizes = [path.stat().st_size for path in files if path.suffix in (".npz", ".csv")]
    assert 0 < sum(sizes) <= 5_000_000
