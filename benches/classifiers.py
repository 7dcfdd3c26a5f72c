"""Times our classifiers against scikit-learn's on a study's networks, on one thread.

    cargo build --release --example classifiers
    python benches/classifiers.py STUDY_FOLDER

Each learns from up to 2,000 networks of a type, and types up to 4,000 others. Scaling is part of the time.

With `betweenness` in place of a folder, it shows what they lose on large networks by leaving out betweenness.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import topotype
from timing import seconds

EXAMPLE = Path(__file__).parents[1] / "target/release/examples/classifiers"
MATCHED = Path(__file__).parents[1] / "crates/topotype-study/src/types/designs/matched.toml"
PEERS: dict[str, Any] = {
    "ensemble": ExtraTreesClassifier(max_features=8, class_weight="balanced", random_state=1),
    "multinomial-bayes": make_pipeline(MinMaxScaler((0, 10), clip=True), MultinomialNB(fit_prior=False)),
    "logistic": make_pipeline(StandardScaler(), OneVsRestClassifier(LogisticRegression(max_iter=1000))),
    "max-entropy": make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=1000)),
    "svm": make_pipeline(StandardScaler(), LinearSVC(class_weight="balanced")),
    "tree": DecisionTreeClassifier(class_weight="balanced", random_state=1),
    "knn": make_pipeline(StandardScaler(), KNeighborsClassifier()),
}


def ours(train: pd.DataFrame, test: pd.DataFrame) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "train.csv"), Path(folder, "test.csv")]
        for table, path in zip((train, test), paths, strict=True):
            table.to_csv(path, header=False, index=False)
        lines = subprocess.run([EXAMPLE, *paths], check=True, capture_output=True, text=True).stdout.splitlines()
    return {name: [float(figure) for figure in figures] for name, *figures in map(str.split, lines)}


def theirs(peer: Any, train: pd.DataFrame, test: pd.DataFrame) -> tuple[float, float]:
    x, y, unseen = train.iloc[:, 1:].to_numpy(), train["label"].to_numpy(), test.iloc[:, 1:].to_numpy()
    took = seconds(lambda: peer.fit(x, y).predict(unseen), 1)
    return took, 1 - balanced_accuracy_score(test["label"], peer.predict(unseen))


def shuffled_networks(folder: str | Path) -> pd.DataFrame:
    return pd.read_csv(Path(folder, "networks.csv")).sample(frac=1, random_state=1)


def labelled(networks: pd.DataFrame) -> pd.DataFrame:
    table = networks.loc[:, "degree_min":"average_distance"].astype(np.float32)
    table.insert(0, "label", pd.factorize(networks["type"])[0])
    return table


def betweenness() -> None:
    """Each classifier's error with and without betweenness, on every typed model at 2,000 nodes and one density."""
    lines = ["nodes = 2000", "repeats = 1", "matched = { edges = [8000], draws = 24 }"]
    lines += [line for line in MATCHED.read_text().splitlines() if line.startswith(("[[model]]", "name ="))]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "design.toml").write_text("\n".join(lines))
        topotype.study_types(Path(folder, "study"), design=Path(folder, "design.toml"), classifier="poisson-bayes")
        table = labelled(shuffled_networks(Path(folder, "study")))
    for name, kept in {"with": table, "without": table.filter(regex="^(?!betweenness)")}.items():
        halves = ours(kept[::2], kept[1::2]), ours(kept[1::2], kept[::2])
        print(f"{name} betweenness, {len(kept)} networks:", end="")
        print(*(f" {one} {(halves[0][one][1] + halves[1][one][1]) / 2:.1%}" for one in halves[0]), sep=",")


def compare(networks: pd.DataFrame) -> None:
    table = labelled(networks)
    train, test = table[::2].groupby("label").head(2000), table[1::2].groupby("label").head(4000)
    print(f"\n{networks['type'].nunique()} types, {len(train)} training rows, {len(test)} test rows")
    for name, (took, error) in ours(train, test).items():
        line = f"{name:18} {1000 * took:7.1f} ms, error {error:6.2%}"
        if name in PEERS:
            peer, error = theirs(PEERS[name], train, test)
            line += f"   scikit-learn {1000 * peer:7.1f} ms, error {error:6.2%}   {peer / took:4.1f}x"
        print(line)


if __name__ == "__main__" and sys.argv[1] == "betweenness":
    betweenness()
elif __name__ == "__main__":
    study = shuffled_networks(sys.argv[1])
    with threadpool_limits(1):
        compare(study[study["type"].isin(["small-world", "scale-free"])])
        compare(study)
