"""Score a model, or any tool's output, against gold annotation."""

from kuzdra.evaluation.scoring import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
