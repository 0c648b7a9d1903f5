"""Times librbm through its command, which reports the time of the work alone."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from work import AIS_CHAINS, LEARNING_RATE, Machine, Work

ROOT = Path(__file__).resolve().parent.parent
TEMPERATURES = 1000


@dataclass(frozen=True)
class Librbm:
    command: Path
    machine: Machine
    scratch: Path

    def run(self, *words: object) -> dict[str, Any]:
        return self.call(*words, "--device", self.machine.device, "--threads", self.machine.threads)

    def call(self, *words: object) -> dict[str, Any]:
        """For subcommands that take no device."""
        call = [str(word) for word in (self.command, *words, "--json")]
        done = subprocess.run(call, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        results: dict[str, Any] = json.loads(done.stdout)
        return results

    def train(self, data: Path, hidden: int, *flags: object) -> Path:
        """A model of the data, after ten epochs with the default settings or as `flags` say."""
        model = self.scratch / f"{data.stem}-{hidden}.safetensors"
        self.run("train", data, "--hidden", hidden, *(flags or ("--epochs", 10)), "-o", model)
        return model

    def seconds(self, work: Work) -> float:
        match work.kind:
            case "update":
                results = self.run(
                    *("train", work.data, "--from", work.model, "-o", self.scratch / "next"),
                    *("--batch-size", work.batch_size, "--updates", work.updates),
                    *("--gibbs-steps", 1, "--learning-rate", LEARNING_RATE),
                    *("--schedule", "constant", "--monitor", "weight-norm"),
                    *(("--binarize", "none") if work.is_grey else ()),
                )
                return float(results["train_seconds"]) / work.updates
            case "temperature":
                results = self.run(
                    *("eval", work.model, "--method", "ais", "--ais.spacing", "even"),
                    *("--ais.chains", AIS_CHAINS, "--ais.temperatures", TEMPERATURES + 1),
                )
                return float(results["seconds"]) / TEMPERATURES
            case "exact":
                return float(self.run("eval", work.model, "--method", "exact")["seconds"])
