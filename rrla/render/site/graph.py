"""The dependency graph in layers, top to bottom, as boxes and SVG paths."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

WIDTH, HEIGHT = 128, 40  # of a box
GAP, PITCH = 12, 72  # between neighbours in a layer; from one layer to the next
MAX_LAYER_SIZE = 5
SWEEP_COUNT = 12

Uses = Mapping[str, Sequence[str]]
Node = Hashable  # an id, or a dummy node where a long edge crosses a layer


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    boxes: Mapping[str, tuple[int, int]]  # top left corners
    edge_paths: Mapping[tuple[str, str], str]  # from a statement to one that uses it


@dataclass(frozen=True)
class Graph:
    drawings: Sequence[Drawing]  # one for each connected component
    isolated_ids: Sequence[str]
    box: tuple[int, int] = WIDTH, HEIGHT


def layout_graph(uses: Uses) -> Graph:
    direct = _compute_transitive_reduction(
        {id: [u for u in used if u in uses] for id, used in uses.items()}
    )
    component = {id: {id} for id in direct}
    for id, used in direct.items():
        merged = component[id].union(*(component[u] for u in used))
        component |= dict.fromkeys(merged, merged)
    components = dict.fromkeys(tuple(u for u in direct if u in component[id]) for id in direct)
    return Graph(
        [_layout_component({id: direct[id] for id in ids}) for ids in components if len(ids) > 1],
        [ids[0] for ids in components if len(ids) == 1],
    )


def _compute_transitive_reduction(uses: Uses) -> Uses:
    """Return `uses` without the edges that a longer path implies."""
    ancestors: dict[str, set[str]] = {}
    for id in TopologicalSorter(uses).static_order():
        ancestors[id] = set(uses[id]).union(*(ancestors[used] for used in uses[id]))
    return {
        id: [u for u in used if not any(u in ancestors[other] for other in used)]
        for id, used in uses.items()
    }


def _assign_layers(uses: Uses) -> dict[str, int]:
    order = list(TopologicalSorter(uses).static_order())
    depth: dict[str, int] = {}
    layer_sizes = Counter[int]()
    for id in order:
        depth[id] = 1 + max((depth[used] for used in uses[id]), default=-1)
        while layer_sizes[depth[id]] >= MAX_LAYER_SIZE:
            depth[id] += 1
        layer_sizes[depth[id]] += 1
    for id in reversed(order):  # move down where that shortens the edges
        dependent_depths = [depth[dependent] for dependent in uses if id in uses[dependent]]
        if len(dependent_depths) > len(uses[id]):
            layer_sizes[depth[id]] -= 1
            depth[id] = max(
                d
                for d in range(depth[id], min(dependent_depths))
                if layer_sizes[d] < MAX_LAYER_SIZE
            )
            layer_sizes[depth[id]] += 1
    occupied = sorted(set(depth.values()))
    return {id: occupied.index(depth[id]) for id in uses}


def _layout_component(uses: Uses) -> Drawing:
    ids = _assign_layers(uses)
    depth: dict[Node, int] = dict(ids.items())
    chains: dict[tuple[str, str], list[Node]] = {}
    for id, used in uses.items():
        for tail in used:
            dummy_nodes = {(tail, d): d for d in range(ids[tail] + 1, ids[id])}
            depth |= dummy_nodes.items()
            chains[tail, id] = [tail, *dummy_nodes, id]
    layers = [[n for n in depth if depth[n] == d] for d in range(max(depth.values()) + 1)]
    x = _compute_x_positions(
        layers, list(dict.fromkeys(e for c in chains.values() for e in pairwise(c)))
    )
    left = min(x[node] - _get_node_width(node) / 2 for node in x) - 2
    positions = {node: (round(x[node] - left), depth[node] * PITCH + 2) for node in x}
    return Drawing(
        max(positions[node][0] + _get_node_width(node) // 2 for node in positions) + 2,
        (len(layers) - 1) * PITCH + HEIGHT + 4,
        {id: (positions[id][0] - WIDTH // 2, positions[id][1]) for id in uses},
        {
            ends: _format_edge_path([positions[node] for node in chain])
            for ends, chain in chains.items()
        },
    )


def _get_node_width(node: Node) -> int:
    return WIDTH if isinstance(node, str) else 2


def _compute_x_positions(
    layers: list[list[Node]], edges: list[tuple[Node, Node]]
) -> dict[Node, float]:
    """Apply the barycenter heuristic down and up, and return the sweep of least cost."""
    x: dict[Node, float] = {}
    for layer in layers:
        x |= _pack_layer(dict.fromkeys(layer, 0.0))

    def compute_cost(x: dict[Node, float]) -> float:
        crossings = sum(
            x[a] < x[c] and x[b] > x[d]
            for layer in map(set, layers)
            for a, b in edges
            if a in layer
            for c, d in edges
            if c in layer
        )
        return WIDTH * crossings + sum(abs(x[a] - x[b]) for a, b in edges)

    candidates = []
    for sweep in range(SWEEP_COUNT):
        oriented_edges = [edge[::-1] for edge in edges] if sweep % 2 else edges
        for layer in layers[:: -1 if sweep % 2 else 1]:
            x |= _pack_layer(
                {n: fmean([x[a] for a, b in oriented_edges if b == n] or [x[n]]) for n in layer}
            )
        candidates.append(dict(x))
    return min(candidates, key=compute_cost)


def _pack_layer(target_positions: Mapping[Node, float]) -> dict[Node, float]:
    """Return the nearest positions, within a full layer's width, at which no nodes overlap."""
    order = sorted(target_positions, key=target_positions.__getitem__)
    offsets = [0.0]
    for a, b in pairwise(order):
        offsets.append(offsets[-1] + (_get_node_width(a) + _get_node_width(b)) / 2 + GAP)
    blocks: list[list[float]] = []  # runs of nodes that touch, and so move as one
    for node, offset in zip(order, offsets, strict=True):
        blocks.append([target_positions[node] - offset])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    half_width = max((MAX_LAYER_SIZE - 1) * (WIDTH + GAP), offsets[-1]) / 2
    shifts = [
        min(max(fmean(block), -half_width), half_width - offsets[-1])
        for block in blocks
        for _ in block
    ]
    return {n: offset + shift for n, offset, shift in zip(order, offsets, shifts, strict=True)}


def _format_edge_path(points: Sequence[tuple[int, int]]) -> str:
    bend = (PITCH - HEIGHT) // 2
    segments = [
        f"C{x0} {y0 + HEIGHT + bend} {x1} {y1 - bend - 6} {x1} {y1 - 6}"
        for (x0, y0), (x1, y1) in pairwise(points)
    ]
    return f"M{points[0][0]} {points[0][1] + HEIGHT}" + f"v{HEIGHT + 6}".join(segments)
