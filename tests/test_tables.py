"""Tables as Excel, NodeXL, R and pandas save them."""

from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

from topotype import as_graph, read

pytestmark = pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")


def test_dates_and_padded_ids_are_labelled_as_the_sheet_shows_them(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["source", "target"])
    cells = [(date(2020, 3, 1), "d-mmm"), (date(2020, 9, 2), "dd/mm/yyyy"), (7, "000"), (8, '"P"00'), (9, "0.00")]
    for row, (value, code) in enumerate(cells, 2):
        book.active.append(["hub", value])
        book.active.cell(row, 2).number_format = code
    book.save(tmp_path / "book.xlsx")
    assert read(tmp_path / "book.xlsx").labels == ("hub", "1-Mar", "02/09/2020", "007", "P08", "9")


def test_nodexl_gives_its_direction_and_lone_vertices(tmp_path):
    book = openpyxl.Workbook()
    for name, rows in {
        "Edges": [[None, None, "Visual Properties"], ["Vertex 1", "Vertex 2", "Color"], ["a", "b"]],
        "Vertices": [[None, "Visual Properties"], ["Vertex", "Color"], ["a"], ["b"], ["c"]],
        "Group Edges": [["Group 1", "Group 2"], ["x", "y"]],
        "Misc": [["Per-Workbook Setting", "Value"], ["Graph Directedness", "Directed"]],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    for graph in (read(tmp_path / "book.xlsx"), read(tmp_path / "book.xlsx", sheet="Edges")):
        assert (graph.labels, graph.edge_count, graph.directed) == (("a", "b", "c"), 1, True)


def long_correlations(name):
    """Each pair of 12 genes, with its correlation in a column of this name, and the p-value of that."""
    rng = np.random.default_rng(1)
    first, second = np.triu_indices(12, 1)
    r = np.corrcoef(rng.normal(size=(12, 40)))[first, second].round(6)
    ends = {"gene1": [f"g{gene}" for gene in first], "gene2": [f"g{gene}" for gene in second]}
    return pd.DataFrame(ends | {"cor_p": rng.uniform(size=len(r)), name: r})


@pytest.mark.parametrize("name", ["r", "Pearson's r", "spearman_rho", "corr", "estimate", None])
def test_a_long_table_of_correlations_is_read_as_their_matrix(name, tmp_path):
    frame = long_correlations(name or "r")
    frame.to_csv(tmp_path / "long.csv", index=False, header=name is not None)
    graph = read(tmp_path / "long.csv")
    assert "a correlation matrix" in graph.notes
    assert sorted(graph.weights()) == sorted(frame[name or "r"])
    assert set(read(tmp_path / "long.csv", weight="none").weights()) == {1}


def test_correlations_are_weights_in_frames_and_after_a_threshold(tmp_path):
    strong = long_correlations("r").query("r > 0.15")
    strong.to_csv(tmp_path / "strong.csv", index=False)
    for graph in [read(tmp_path / "strong.csv"), as_graph(strong), as_graph(pl.DataFrame(strong.to_dict("list")))]:
        assert sorted(graph.weights()) == sorted(strong["r"])


@pytest.mark.parametrize("change", [lambda r: 30 * r, lambda r: (r > 0).astype(float)])
def test_a_column_called_r_that_holds_no_correlations_is_left_alone(change, tmp_path):
    frame = long_correlations("r").assign(r=lambda frame: change(frame["r"]))
    frame.to_csv(tmp_path / "long.csv", index=False)
    graph = read(tmp_path / "long.csv")
    assert set(graph.weights()) == set(as_graph(frame).weights()) == {1}
    assert any("nearly every pair" in note for note in graph.notes)


@pytest.mark.parametrize("text", ["prey,predator\ngrass,hare\nhare,fox\n", "predator,prey\nhare,grass\nfox,hare\n"])
def test_arcs_lead_from_prey_to_predator(text, tmp_path):
    (tmp_path / "web.csv").write_text(text)
    assert set(read(tmp_path / "web.csv", directed=True).to_networkx().edges) == {("grass", "hare"), ("hare", "fox")}
