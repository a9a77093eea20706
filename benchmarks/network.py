"""A training step beside JAX, and inference beside ONNX Runtime, each on one core."""

import os
from typing import Any

import numpy as np
import onnxruntime
from harness import cargo_bench, fastest, print_ratio
from onnx import TensorProto, helper, numpy_helper

SIZES = [3, 64, 128, 16, 1]
STEPS = 1000
RANDOM = np.random.default_rng(1)
LAYERS = [
    (RANDOM.normal(0, inputs**-0.5, (inputs, outputs)).astype("float32"), np.zeros(outputs, "float32"))
    for inputs, outputs in zip(SIZES, SIZES[1:], strict=False)
]
ROWS = RANDOM.uniform(-2, 2, (STEPS, 32, 3)).astype("float32")


def jax_step() -> float:
    # JAX sizes its thread pool on import, which must follow the choice of one core.
    import jax
    import optax

    optimiser = optax.adam(1e-4, eps=1e-7)

    def loss(layers: Any, rows: Any) -> Any:
        values = rows
        for weights, biases in layers[:-1]:
            values = jax.nn.relu(values @ weights + biases)
        errors = (values @ layers[-1][0] + layers[-1][1])[:, 0] - rows[:, 0] * rows[:, 1] - rows[:, 2]
        return (errors**2).mean() + 1e-4 * sum((weights**2).sum() for weights, _ in layers[:2])

    def step(state: Any, rows: Any) -> tuple[Any, None]:
        updates, moments = optimiser.update(jax.grad(loss)(state[0], rows), state[1])
        return (optax.apply_updates(state[0], updates), moments), None

    epoch = jax.jit(lambda state, rows: jax.lax.scan(step, state, rows)[0])
    start, rows = jax.device_put(((LAYERS, optimiser.init(LAYERS)), ROWS))
    return fastest(lambda: jax.tree.map(np.asarray, epoch(start, rows)), 30) / STEPS


def onnx_row() -> float:
    nodes, constants = [], []
    for i, (weights, biases) in enumerate(LAYERS):
        constants += [numpy_helper.from_array(weights, f"w{i}"), numpy_helper.from_array(biases, f"b{i}")]
        nodes += [helper.make_node("Gemm", [f"x{i}", f"w{i}", f"b{i}"], [f"y{i}"])]
        nodes += [helper.make_node("Relu", [f"y{i}"], [f"x{i + 1}"])]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, ["n", n])] for name, n in [("x0", 3), ("y3", 1)]]
    graph = helper.make_graph(nodes[:-1], "network", ends[0], ends[1], constants)
    model = helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    batches = ROWS.reshape(32, 1000, 3)
    return fastest(lambda: [session.run(None, {"x0": batch}) for batch in batches], 30) / (32 * STEPS)


if __name__ == "__main__":
    ours = cargo_bench("hyeto-learn", "network")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print_ratio("Training step", ours["step"], "JAX, lax.scan", jax_step(), 2)
    print_ratio("Inference, one row", ours["row"], "ONNX Runtime", onnx_row(), 1.5)
