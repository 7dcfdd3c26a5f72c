"""MATLAB files, .npz and archives, as SciPy, NumPy and Python's own library write them."""

import bz2
import contextlib
import gzip
import io
import lzma
import pickle
import random
import tarfile
import zipfile
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.io
from scipy import sparse

from topotype import read

ARCS = nx.to_numpy_array(nx.gnm_random_graph(9, 20, 1, directed=True))
EDGES = np.maximum(ARCS, ARCS.T)
NAMES = ["Zoë", *"bcdefgh", "Ann Lee"]


@pytest.fixture
def load(tmp_path):
    """Reads bytes from a file whose name gives no hint."""

    def load(content, **options):
        (tmp_path / "file").write_bytes(content)
        return read(tmp_path / "file", **options)

    return load


def saved(save, *arguments, **options):
    out = io.BytesIO()
    save(out, *arguments, **options)
    return out.getvalue()


def mat(compress=False, **variables):
    return saved(scipy.io.savemat, variables, do_compression=compress)


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files, packing=""):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=f"w:{packing}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def holds(graph, matrix):
    return np.array_equal(graph.to_numpy() != 0, matrix)


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("dtype", ["f8", "f4", "i2", "u1", "i8", "bool", "c16"])
@pytest.mark.parametrize("kind", [np.asarray, sparse.csc_array])
def test_matlab_matrices(load, kind, dtype, compress):
    graph = load(mat(compress, A=kind(ARCS.astype(dtype)), n=9, title="toy"))
    assert holds(graph, ARCS)
    assert graph.labels == tuple("123456789")


def test_files_that_matlab_itself_wrote():
    folder = Path(scipy.io.matlab.__file__).parent / "tests" / "data"
    paths = [*folder.glob("testsparse*_[67].*.mat"), *folder.glob("testmatrix_[67].*.mat")]
    paths = [path for path in [*paths, *folder.glob("logical_sparse.mat")] if "float" not in path.name]
    if not paths:
        pytest.skip("this SciPy comes without its test files")
    for path in paths:
        name = scipy.io.whosmat(path)[0][0]
        matrix = sparse.coo_array(scipy.io.loadmat(path)[name]).toarray() != 0
        assert np.array_equal(read(path, two_mode=True).to_numpy()[: len(matrix), len(matrix) :] != 0, matrix), (
            path.name
        )


def test_the_matrix_is_found_among_data_on_its_nodes(load):
    labels = np.array(NAMES, object)
    graph = load(mat(xyz=np.ones((9, 3)), series=np.ones((50, 9)), study={"CIJ": ARCS, "labels": labels}))
    assert holds(graph, ARCS)
    assert graph.labels == tuple(NAMES)
    assert 'passed over "xyz" and "series"' in graph.notes


def test_suitesparse_problem(load):
    problem = {"Zeros": sparse.csc_array(ARCS), "A": sparse.csc_array(EDGES), "aux": {"nodename": np.array(NAMES)}}
    graph = load(mat(True, Problem=problem))
    assert holds(graph, EDGES)
    assert (graph.directed, graph.labels) == (False, tuple(NAMES))


@pytest.mark.parametrize("save", [mat, lambda **arrays: saved(np.savez_compressed, **arrays)])
def test_a_choice_among_variables_and_layers(load, save):
    with pytest.raises(ValueError, match=r'2 graphs \("sc" and "fc"\)'):
        load(save(sc=ARCS, fc=EDGES))
    assert holds(load(save(sc=ARCS, fc=EDGES), graph="fc"), EDGES)
    stacks = save(sc=np.dstack([ARCS, EDGES]), fc=EDGES)
    with pytest.raises(ValueError, match='variables "sc" and "fc"'):
        load(stacks)
    with pytest.raises(ValueError, match='"sc/1" and "sc/2"'):
        load(stacks, graph="sc")
    assert holds(load(stacks, graph="sc/1"), ARCS)
    assert holds(load(save(sc=np.dstack([EDGES, ARCS])), graph=2), ARCS)
    with pytest.raises(ValueError, match='no variable "x"; choose from "sc" and "fc"'):
        load(stacks, graph="x")


def test_a_cell_array_or_a_cube_is_a_stack(load):
    cells = np.empty(2, object)
    cells[:] = [EDGES, sparse.csc_array(ARCS)]
    assert holds(load(mat(subjects=cells), graph=2), ARCS)
    assert holds(load(mat(cube=np.dstack([ARCS.T] + [ARCS] * 8)), graph=1), ARCS.T)


def test_two_modes_and_lists_of_edges(load):
    assert "two-mode, 4 by 9" in load(mat(B=sparse.csc_array(ARCS[:4]))).notes
    assert "two-mode, 4 by 9" in load(mat(B=ARCS[:4]), two_mode=True).notes
    triples = mat(E=[[1, 2, 5], [2, 3, 1], [3, 4, 7], [4, 5, 1]])
    with pytest.raises(ValueError, match=r"weight.*two_mode"):
        load(triples)
    assert load(triples, weight=3, min_weight=2).edge_count == 2


@pytest.mark.parametrize("format", ["csr", "csc", "coo", "dia", "bsr"])
def test_scipy_sparse(load, format):
    matrix = sparse.csr_array(ARCS).tobsr((3, 3)) if format == "bsr" else sparse.csr_array(ARCS).asformat(format)
    assert holds(load(saved(sparse.save_npz, matrix)), ARCS)
    assert load(saved(sparse.save_npz, sparse.csr_array((9, 9)).asformat(format))).node_count == 9


def test_repeated_entries_add_up_as_in_scipy(load):
    matrix = sparse.coo_array(([1, 2, -1, 2], ([0, 1, 0, 1], [1, 2, 1, 2])), shape=(3, 3))
    assert holds(load(saved(sparse.save_npz, matrix), min_weight=3), matrix.toarray() != 0)


def test_npz_of_several_sparse_matrices_with_names_and_objects(load):
    arrays = {"node_names": np.array(NAMES), "about": np.array({"a": 1})}
    for name, matrix in ("adj", sparse.csr_array(ARCS)), ("attr", sparse.csr_array(ARCS[:, :4])):
        arrays |= {f"{name}_{piece}": getattr(matrix, piece) for piece in ("data", "indices", "indptr", "shape")}
    graph = load(saved(np.savez, **arrays))
    assert holds(graph, ARCS)
    assert graph.labels == tuple(NAMES)


NETZSCHLEUDER = {
    "edges.csv": b"# source, target, weight\n0,1,2.0\n1,2,5.0\n",
    "nodes.csv": b'# index, name, _pos\n0,a,"array([1., 2.])"\n1,b,"array([0., 2.])"\n2,c,x\n3,"d, e",x\n',
    "gprops.csv": b"# prop_name, value\nname,toy\n",
}
KONECT = {"toy/README.toy": b"a b", "toy/meta.toy": b"a: b", "toy/out.toy": b"% asym unweighted\n1 2\n2 3\n"}
SUITESPARSE = {
    "toy/toy_coord.mtx": saved(scipy.io.mmwrite, np.ones((9, 2))),
    "toy/toy.mtx": saved(scipy.io.mmwrite, sparse.coo_array(ARCS)),
}


@pytest.mark.parametrize(
    "pack", [zipped, tarred, lambda files: tarred(files, "gz"), lambda files: tarred(files, "bz2")]
)
def test_archives_as_collections_ship_them(load, pack):
    graph = load(pack(NETZSCHLEUDER), min_weight=3)
    assert (graph.labels, graph.edge_count) == (("a", "b", "c", "d, e"), 1)
    graph = load(pack(KONECT))
    assert (graph.directed, graph.edge_count) == (True, 2)
    assert holds(load(pack(SUITESPARSE)), ARCS)
    newman = {"toy.txt": b"This is a toy", "toy.gml": b"graph [ node [ id 1 ] ]", "__MACOSX/._toy.gml": b"\0\5"}
    assert load(pack(newman)).node_count == 1


def test_a_choice_among_files(load):
    archive = zipped({"d/a.txt.gz": gzip.compress(b"1 2\n"), "d/b.mat": mat(x=ARCS, y=EDGES)})
    with pytest.raises(ValueError, match=r'files "a\.txt\.gz" and "b\.mat"'):
        load(archive)
    assert load(archive, graph="a.txt.gz").edge_count == 1
    assert holds(load(archive, graph="b.mat/y"), EDGES)
    assert load(bz2.compress(b"1 2\n")).edge_count == 1


def test_one_limit_holds_over_all_layers_of_packing(load):
    half = mat(True, A=ARCS, padding=np.zeros(70_000_000, "u1"))
    assert holds(load(half), ARCS)
    with pytest.raises(ValueError, match="unpacks to over"):
        load(zipped({"a.mat": half + mat(more=np.zeros(70_000_000, "u1"))[128:]}))
    with pytest.raises(ValueError, match="archive within an archive"):
        load(zipped({"inner.zip": zipped(KONECT)}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps(nx.path_graph(3)), "Python pickle"),
        (saved(np.save, np.array([{}, {}])), "pickled objects"),
        (lzma.compress(b"1 2\n"), "xz"),
        (saved(scipy.io.savemat, {"A": ARCS}, format="4"), "MATLAB 4"),
        (zipped({"word/document.xml": b""}), "Word"),
        (mat(n=3), "no matrix"),
        (mat(A=ARCS)[:-9], "cut short"),
        (mat(True, A=ARCS)[:-9], "cut short"),
        (zipped(KONECT)[:-30], "cut short"),
        (tarred(SUITESPARSE)[:1600], "cut short"),
        (saved(sparse.save_npz, sparse.coo_array((10**8, 10**8))), "declares 100,000,000 nodes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_files_are_refused_or_read_and_never_crash(load):
    chance = random.Random(1)

    def damaged(content, start=0):
        content = bytearray(content)
        for _ in range(chance.randint(1, 3)):
            content[chance.randrange(start, len(content))] = chance.choice([0, 1, 2, 5, 9, 14, 48, 57, 127, 255])
        return bytes(content)

    def damaged_npz(format):
        with zipfile.ZipFile(io.BytesIO(saved(sparse.save_npz, sparse.csr_array(ARCS).asformat(format)))) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(sorted(files))
        return zipped(files | {name: damaged(files[name])})

    small = ARCS[:3, :3] + np.eye(3)
    matlab = mat(s={"A": sparse.csc_array(small), "names": np.array(NAMES[:3], object)}, B=small.astype("u1"))
    outcomes = []
    for _ in range(250):
        npz = damaged_npz(chance.choice(["csr", "coo", "dia", "bsr"]))
        for content in damaged(matlab, 128), npz, damaged(tarred(KONECT)[:3072]), damaged(zipped(NETZSCHLEUDER)):
            outcomes.append(None)
            with contextlib.suppress(ValueError):
                outcomes[-1] = load(content, graph=1).edge_count
    assert 100 < outcomes.count(None) < 900
