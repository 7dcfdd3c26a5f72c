"""Workbooks as Excel and NodeXL save them."""

from datetime import date

import openpyxl

from topotype import read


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
