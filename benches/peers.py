"""Times scikit-learn and rbms: in f32, after a warm-up, on batches that are already made."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from rbms.bernoulli_bernoulli.classes import BBRBM
from rbms.classes import RBM
from rbms.io import load_params
from rbms.partition_function.ais import compute_partition_function_ais
from rbms.partition_function.exact import compute_partition_function_rbm
from safetensors.numpy import load_file
from sklearn.neural_network import BernoulliRBM
from threadpoolctl import threadpool_limits
from work import AIS_CHAINS, LEARNING_RATE, Machine, Work

UPDATES = 100
TEMPERATURES = 50
# The hidden units that rbms sums over, and the states in one call. Its time is scaled up from that.
EXACT_PART = {"cpu": (17, 256), "cuda": (22, 65536)}


class Peers:
    def __init__(self, machine: Machine) -> None:
        self.device = machine.device
        torch.set_num_threads(machine.threads)
        torch.set_grad_enabled(False)
        threadpool_limits(machine.threads)

    def seconds(self, work: Work) -> dict[str, float]:
        """The time of each peer that can do this work here."""
        tensors = load_file(work.model)
        w, b, c = (tensors[name] for name in ("weights", "visible_bias", "hidden_bias"))
        model = BBRBM(*(torch.tensor(values, device=self.device) for values in (w, b, c)))
        match work.kind:
            case "update":
                rows = work.rows(UPDATES * work.batch_size)
                times = {"rbms": self.rbms_update(model, rows)}
                if self.device == "cpu":
                    peer = BernoulliRBM(len(c), learning_rate=LEARNING_RATE)
                    peer.components_ = np.asfortranarray(w.T)
                    peer.intercept_visible_, peer.intercept_hidden_ = b, c
                    times["scikit-learn"] = self.sklearn_update(peer, rows)
                return times
            case "temperature":
                seconds = self.timed(
                    lambda: compute_partition_function_ais(AIS_CHAINS, TEMPERATURES + 1, model)
                )
                return {"rbms": seconds / TEMPERATURES}
            case "exact":
                return {"rbms": self.rbms_exact(model)}

    def sklearn_update(self, peer: BernoulliRBM, rows: NDArray[np.float32]) -> float:
        batches = np.split(rows, UPDATES)
        peer.h_samples_ = np.zeros((len(batches[0]), peer.n_components), np.float32)
        random = np.random.RandomState(0)
        return self.timed(lambda: [peer._fit(batch, random) for batch in batches]) / UPDATES

    def potts_update(self, path: Path, codes: NDArray[np.intp]) -> float:
        """That of rbms, on its own file of a Potts model and in batches of 100."""
        model = load_params(str(path), 1, torch.device(self.device), torch.float32)
        return self.rbms_update(model, codes[: UPDATES * 100].astype(np.float32))

    def rbms_update(self, model: RBM, values: NDArray[np.float32]) -> float:
        """The steps of rbms's own loop, without its bookkeeping."""
        rows, batch_size = torch.tensor(values, device=self.device), len(values) // UPDATES
        weights = torch.ones(batch_size, device=self.device)
        for tensor in model.parameters():
            tensor.grad = torch.zeros_like(tensor)
        optimizer = torch.optim.SGD(model.parameters(), lr=LEARNING_RATE, maximize=True)

        def updates() -> None:
            chains = model.init_chains(batch_size, start_v=rows[:batch_size])
            for batch in rows.split(batch_size):
                data = model.init_chains(batch_size, weights=weights, start_v=batch)
                chains = model.sample_state(chains=chains, n_steps=1)
                model.compute_gradient(data=data, chains=chains, centered=True)
                optimizer.step()

        return self.timed(updates) / UPDATES

    def gaussian_update(self, values: NDArray[np.float32], hidden: int) -> float:
        """Centered PCD-1 with learnt precisions in plain PyTorch, in batches of 100."""
        rows, rate = torch.tensor(values[: UPDATES * 100], device=self.device), 0.001
        w = 0.01 * torch.randn(rows.shape[1], hidden, device=self.device)
        b, c = torch.zeros_like(w[:, 0]), torch.zeros_like(w[0])
        precision, mu, lam = torch.ones_like(b), torch.zeros_like(b), torch.full_like(c, 0.5)
        h = torch.bernoulli(lam.expand(100, hidden))

        def updates() -> None:
            for batch in rows.split(100):
                v = torch.addmm(b, h, w.T) / precision + torch.randn_like(batch) * precision.rsqrt()
                of_data, of_model = (
                    torch.addmm(c, batch, w).sigmoid_(),
                    torch.addmm(c, v, w).sigmoid_(),
                )
                torch.bernoulli(of_model, out=h)
                mu.lerp_(batch.mean(0), 0.01)
                lam.lerp_(of_data.mean(0), 0.01)
                step = ((batch - mu).T @ (of_data - lam)).addmm_(
                    (v - mu).T, of_model - lam, alpha=-1
                )
                w.add_(step.mul_(rate / 100))
                b.add_(rate * (batch - v).mean(0) - step @ lam)
                c.add_(rate * (of_data - of_model).mean(0) - mu @ step)
                precision.add_(rate / 2 * (v * v - batch * batch).mean(0)).clamp_(0.01, 1e4)

        return self.timed(updates) / UPDATES

    def rbms_exact(self, model: BBRBM) -> float:
        bits, chunk = EXACT_PART[self.device]
        part = BBRBM(model.weight_matrix[:, :bits].contiguous(), model.vbias, model.hbias[:bits])
        states = torch.arange(2**bits)[:, None] >> torch.arange(bits) & 1
        chunks = states.float().to(self.device).split(chunk)
        seconds = self.timed(lambda: [compute_partition_function_rbm(part, s) for s in chunks])
        return seconds * 2.0 ** int(model.num_hiddens - bits)

    def timed(self, run: Callable[[], object]) -> float:
        def finished() -> float:
            run()
            if self.device == "cuda":
                torch.cuda.synchronize()
            return time.perf_counter()

        start = finished()
        return finished() - start
